import Games.Sets.Board

/-! # Positions that differ only in what no line of play looks at

One bisimulation serves the reduction and all that a position forgets. -/

namespace Sets
open Cells

/-- What the moves that may yet be played can do. -/
structure Future where
  /-- The cells that live moves take, those in their `after`, and those that open moves block. -/
  (taken awaited blocked : Cells)

namespace Board
variable {b : Board} {f : Future} {p q : Position} {m : Move}

structure Foresees (b : Board) (f : Future) (p : Position) : Prop where
  blocked : ∀ m ∈ b.moves, m.isOpen p → m.block \ m.take ⊆ f.blocked
  live : ∀ m ∈ b.moves, m.isOpen p → b.keeps p m →
    (∀ a, m.after = some a → a.Meets (p.myPrevious ∪ p.theirPrevious ∪ f.taken)) →
    m.take ⊆ f.taken ∧ ∀ a, m.after = some a → a ⊆ f.awaited

theorem Foresees.legal (h : b.Foresees f p) (mem : m ∈ b.moves) (legal : b.Legal p m) :
    m.take ⊆ f.taken ∧ ∀ a, m.after = some a → a ⊆ f.awaited :=
  h.live m mem legal.isOpen (keeps_iff.2 legal.keeps) fun a e =>
    (legal.after a e).imp fun _ => by simp +contextual

/-- Cells never become free, and each previous move is one of the present two or a live one. -/
theorem Foresees.play (h : b.Foresees f p) (mem : m ∈ b.moves) (legal : b.Legal p m) :
    b.Foresees f (b.play p m) := by
  have earlier {n : Move} (h : n.isOpen (b.play p m)) : n.isOpen p :=
    Move.isOpen_earlier h (Nat.le_succ _) fun _ h => (mem_diff.1 h).1
  refine ⟨fun n mem isOpen => h.blocked n mem (earlier isOpen), fun n mem' isOpen keeps after => ?_⟩
  refine h.live n mem' (earlier isOpen) (keeps_iff.2 fun s hs => ?_) fun a e => ?_
  · exact (keeps_iff.1 keeps s hs).imp fun _ => by simp only [Board.play]; grind
  · refine (after a e).imp fun c => ?_
    have := (h.legal mem legal).1 c
    simp only [Board.play]; grind

/-- `fewer` has all of the owned cells that can still complete a set. -/
def OwnsAlike (b : Board) (f : Future) (owned fewer : Cells) : Prop :=
  fewer ⊆ owned ∧ ∀ s ∈ b.ownToWin ++ b.ownToLose, s ⊆ owned ∪ f.taken → s ∩ owned ⊆ fewer

theorem OwnsAlike.add {owned fewer take : Cells} (h : b.OwnsAlike f owned fewer)
    (live : take ⊆ f.taken) : b.OwnsAlike f (owned ∪ take) (fewer ∪ take) := by
  refine ⟨fun c => by have := h.1 c; grind, fun s mem within c => ?_⟩
  have := h.2 s mem (fun c => by have := within c; have := live c; grind) c
  grind

theorem OwnsAlike.verdict {owned fewer : Cells} (h : b.OwnsAlike f owned fewer) :
    b.verdict owned = b.verdict fewer := by
  have same (sets : List Cells) (owning : sets ⊆ b.ownToWin ++ b.ownToLose) :
      owned.includesAny sets ↔ fewer.includesAny sets := by
    refine ⟨fun all => ?_, (includesAny_mono · h.1)⟩
    obtain ⟨s, mem, within⟩ := includesAny_iff.1 all
    exact includesAny_iff.2 ⟨s, mem, fun c hc => h.2 s (owning mem)
      (fun c hc => mem_union.2 (.inl (within c hc))) c (mem_inter.2 ⟨hc, within c hc⟩)⟩
  simp only [Board.verdict, same _ (List.subset_append_left ..),
    same _ (List.subset_append_right ..)]

def PreviousAlike (f : Future) (previous fewer : Cells) : Prop :=
  fewer ⊆ previous ∧ previous ∩ f.awaited ⊆ fewer

def TurnsAlike (b : Board) (t u : Nat) : Prop :=
  t = u ∨ b.lastTurn < t ∧ b.lastTurn < u ∧ (b.hasPlayer → t % 2 = u % 2)

theorem TurnsAlike.same {t u : Nat} (h : b.TurnsAlike t u) (mem : m ∈ b.moves) :
    (∀ due, m.turn = some due → (due = t ↔ due = u)) ∧
      ∀ x, m.player = some x → SetGame.mover t = SetGame.mover u := by
  obtain rfl | ⟨_, _, parity⟩ := h
  · simp
  · exact ⟨fun due e => by have := (b.turns m mem due e).2; omega,
      fun x e => by simp only [SetGame.mover, parity (b.players m mem x e)]⟩

/-- `q` is `p`, less some of what does not matter in the future `f`. -/
structure Alike (b : Board) (f : Future) (p q : Position) : Prop where
  foresees : b.Foresees f p
  fewer : q.free ⊆ p.free
  taken : p.free ∩ f.taken ⊆ q.free
  /-- A set that binds only in `p` has a cell there that no move will take or block. -/
  loose : ∀ s ∈ b.keepFree, s.Meets q.spare → s.Meets (p.spare ∪ (p.free \ q.free) \ f.blocked)
  binding : ∀ s ∈ b.keepFree, ¬ s.Meets q.spare → ¬ s.Meets p.spare ∧ s ∩ p.free ⊆ q.free
  mine : b.OwnsAlike f p.mine q.mine
  theirs : b.OwnsAlike f p.theirs q.theirs
  myPrevious : PreviousAlike f p.myPrevious q.myPrevious
  theirPrevious : PreviousAlike f p.theirPrevious q.theirPrevious
  turn : b.TurnsAlike p.turn q.turn
  ended : p.ended = q.ended

theorem Alike.forth (h : b.Alike f p q) (mem : m ∈ b.moves) (legal : b.Legal p m) :
    b.Legal q m := by
  have ⟨taken, awaited⟩ := h.foresees.legal mem legal
  have ⟨turn, player⟩ := h.turn.same mem
  refine ⟨h.ended ▸ legal.going, fun t e => (turn t e).1 (legal.turn t e),
    fun x e => player x e ▸ legal.player x e, fun a e => ?_,
    fun c hc => h.taken c (mem_inter.2 ⟨legal.free c hc, taken c hc⟩), fun s hs => ?_⟩
  · obtain ⟨c, inAfter, previous⟩ := legal.after a e
    exact ⟨c, inAfter, h.myPrevious.2 c (mem_inter.2 ⟨previous, awaited a e c inAfter⟩)⟩
  · by_cases loose : s.Meets q.spare
    · exact loose.imp fun _ => by simp +contextual
    · have ⟨binds, stays⟩ := h.binding s hs loose
      refine (legal.keeps s hs).imp fun c => ?_
      have := stays c; have := not_exists.1 binds c
      grind

theorem Alike.back (h : b.Alike f p q) (mem : m ∈ b.moves) (legal : b.Legal q m) :
    b.Legal p m := by
  have ⟨turn, player⟩ := h.turn.same mem
  have due (t) (e : m.turn = some t) := (turn t e).2 (legal.turn t e)
  have free : m.take ⊆ p.free := fun c hc => h.fewer c (legal.free c hc)
  have blocked := h.foresees.blocked m mem
    (Move.isOpen_iff.2 ⟨fun t e => Nat.le_of_eq (due t e).symm, free⟩)
  refine ⟨h.ended ▸ legal.going, due, fun x e => player x e ▸ legal.player x e,
    fun a e => (legal.after a e).imp fun c => .imp_right (h.myPrevious.1 c), free, fun s hs => ?_⟩
  by_cases loose : s.Meets q.spare
  · refine (h.loose s hs loose).imp fun c => ?_
    have := blocked c; have := legal.free c
    grind
  · refine (legal.keeps s hs).imp fun c => ?_
    have := h.fewer c; have := not_exists.1 loose c
    grind

theorem Alike.play (h : b.Alike f p q) (mem : m ∈ b.moves) (legal : b.Legal p m) :
    b.Alike f (b.play p m) (b.play q m) :=
  have owns := h.mine.add (h.foresees.legal mem legal).1
  { foresees := h.foresees.play mem legal
    fewer := fun c => by have := h.fewer c; simp only [Board.play]; grind
    taken := fun c => by have := h.taken c; simp only [Board.play]; grind
    loose := fun s hs loose => (h.loose s hs loose).imp fun c => by
      have := h.foresees.blocked m mem legal.isOpen c
      have := (h.forth mem legal).free c
      simp only [Board.play]; grind
    binding := fun s hs binds => (h.binding s hs binds).imp_right fun stays c => by
      have := stays c; simp only [Board.play]; grind
    mine := h.theirs
    theirs := owns
    myPrevious := h.theirPrevious
    theirPrevious := ⟨fun _ h => h, fun _ h => (mem_inter.1 h).1⟩
    turn := by have := h.turn; simp only [TurnsAlike, Board.play] at this ⊢; grind
    ended := owns.verdict }

theorem Alike.value {s : Scoring} (h : b.Alike f p q) : b.game.value s q = b.game.value s p :=
  .symm <| Game.value_eq_of_bisimulation (G := b.game) (H := b.game) (b.Alike f)
    (fun _ _ h _ => congrArg b.ending h.ended)
    (fun _ _ _ h ⟨m, mem, legal, e⟩ => ⟨_, ⟨m, mem, h.forth mem legal, rfl⟩, e ▸ h.play mem legal⟩)
    (fun _ _ _ h ⟨m, mem, legal, e⟩ =>
      ⟨_, ⟨m, mem, h.back mem legal, rfl⟩, e ▸ h.play mem (h.back mem legal)⟩) h

end Board
end Sets
