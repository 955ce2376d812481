import Games.Sets.Reduction
import Theory.Sum

/-! # Independent parts -/

namespace Sets.Board
open Cells
variable {b : Board} {p x y : Position} {m : Move}

/-- A move depends only on the free cells and on the sets that bind. -/
def IsPlain (b : Board) : Prop := b.scoring = .grundy ∧ b.hasTurn = false

theorem IsPlain.legal_iff (plain : b.IsPlain) (mem : m ∈ b.moves) : b.Legal p m ↔ p.ended = none ∧
    m.take ⊆ p.free ∧ ∀ s ∈ b.keepFree, s.Meets (p.free \ m.removed ∪ p.spare) := by
  have ⟨_, noPlayer, noAfter, _⟩ := of_grundy plain.1
  exact ⟨fun h => ⟨h.going, h.free, h.keeps⟩, fun ⟨going, free, keeps⟩ => ⟨going,
    fun t e => by simpa [plain.2] using b.turns m mem t e,
    fun x e => by simpa [noPlayer] using b.players m mem x e,
    fun a e => by simpa [noAfter] using b.afters m mem a e, free, keeps⟩⟩

theorem IsPlain.going (plain : b.IsPlain) : (b.play p m).ended = none := by
  simp [play, verdict, of_grundy plain.1, includesAny]

/-- `p` is `x` and `y` side by side. -/
structure Splits (b : Board) (p x y : Position) : Prop where
  going : p.ended = none ∧ x.ended = none ∧ y.ended = none
  free : ∀ c, (c ∈ p.free ↔ c ∈ x.free ∨ c ∈ y.free) ∧ ¬ (c ∈ x.free ∧ c ∈ y.free)
  moves : ∀ m ∈ b.moves, m.take ⊆ p.free → ¬ (m.removed.Meets x.free ∧ m.removed.Meets y.free)
  sets : ∀ s ∈ b.keepFree, (s.Meets x.free → s.Meets y.free → s.Meets p.spare) ∧
    (s.Meets x.spare ↔ s.Meets p.spare ∨ s.Meets y.free) ∧
    (s.Meets y.spare ↔ s.Meets p.spare ∨ s.Meets x.free)

theorem Splits.symm (h : b.Splits p x y) : b.Splits p y x where
  going := ⟨h.going.1, h.going.2.symm⟩
  free c := by have := h.free c; grind
  moves m mem free both := h.moves m mem free both.symm
  sets s mem := (h.sets s mem).imp (fun both y x => both x y) .symm

theorem meets_union {s a b : Cells} : s.Meets (a ∪ b) ↔ s.Meets a ∨ s.Meets b := by
  simp only [Meets, mem_union, and_or_left, exists_or]

theorem meets_of_diff {s a b : Cells} (h : s.Meets (a \ b)) : s.Meets a :=
  h.imp fun _ => .imp_right fun h => (mem_diff.1 h).1

/-- A move that leaves `y` alone is legal in the whole exactly if it is in `x`. -/
theorem Splits.legal_iff (h : b.Splits p x y) (plain : b.IsPlain) (mem : m ∈ b.moves)
    (apart : ¬ m.removed.Meets y.free) : b.Legal p m ↔ b.Legal x m := by
  have free : p.free \ m.removed = x.free \ m.removed ∪ y.free :=
    Cells.ext fun c => by have := h.free c; have := not_exists.1 apart c; grind
  simp only [plain.legal_iff mem, h.going, true_and, free, meets_union]
  refine and_congr (forall_congr' fun c => ?_) (forall_congr' fun s => forall_congr' fun mem => ?_)
  · have := h.free c; have := not_exists.1 apart c; grind
  · rw [(h.sets s mem).2.1, or_assoc, or_comm (a := s.Meets y.free)]

/-- A set that binds in `x` keeps a free cell there, so it still does not bind in `y`. -/
theorem Splits.play (h : b.Splits p x y) (plain : b.IsPlain) (apart : ¬ m.removed.Meets y.free)
    (legal : b.Legal x m) : b.Splits (b.play p m) (b.play x m) y where
  going := ⟨plain.going, plain.going, h.going.2.2⟩
  free c := by have := h.free c; have := not_exists.1 apart c; simp only [Board.play]; grind
  moves n mem free both := h.moves n mem (fun c hc => (mem_diff.1 (free c hc)).1)
    (both.imp_left meets_of_diff)
  sets s mem := by
    have := h.sets s mem
    have := meets_union.1 (legal.keeps s mem)
    have := @meets_of_diff s x.free m.removed
    simp only [Board.play]; grind

theorem Splits.lift (h : b.Splits p x y) (plain : b.IsPlain) {x' : Position}
    (move : b.game.move x x') : ∃ p', b.game.move p p' ∧ b.Splits p' x' y := by
  obtain ⟨m, mem, legal, rfl⟩ := move
  have ⟨c, taken⟩ := b.takes m mem
  have apart : ¬ m.removed.Meets y.free := fun meets =>
    h.moves m mem (fun c hc => (h.free c).1.2 (.inl (legal.free c hc)))
      ⟨⟨c, Move.mem_removed.2 (.inl taken), legal.free c taken⟩, meets⟩
  exact ⟨_, ⟨m, mem, (h.legal_iff plain mem apart).2 legal, rfl⟩, h.play plain apart legal⟩

theorem Splits.grundy (h : b.Splits p x y) (plain : b.IsPlain) :
    b.game.grundy p = b.game.grundy x ^^^ b.game.grundy y := by
  refine Game.grundy_of_splits b.Splits ?_ (fun _ _ _ _ h => h.lift plain)
    (fun _ _ _ _ h move => (h.symm.lift plain move).imp fun _ => .imp_right .symm) h
  rintro p x y _ h ⟨m, mem, legal, rfl⟩
  by_cases inY : m.removed.Meets y.free
  · have apart := fun inX => h.moves m mem legal.free ⟨inX, inY⟩
    have legal := (h.symm.legal_iff plain mem apart).1 legal
    exact .inr ⟨_, ⟨m, mem, legal, rfl⟩, (h.symm.play plain apart legal).symm⟩
  · have legal := (h.legal_iff plain mem inY).1 legal
    exact .inl ⟨_, ⟨m, mem, legal, rfl⟩, h.play plain inY legal⟩

/-- The part with just these free cells. The others become spare. -/
@[inline] def within (p : Position) (cells : Cells) : Position :=
  { p with free := p.free ∩ cells, spare := p.spare ∪ p.free \ cells }

/-- The sets of cells that must lie in one part. -/
def links (b : Board) (p : Position) : List Cells :=
  (b.moves.filterMap fun m => if m.take ⊆ p.free then some m.removed else none) ++
    b.keepFree.filter (¬ ·.Meets p.spare)

theorem splits_within {cells : Cells} (going : p.ended = none)
    (closed : ∀ link ∈ b.links p, link.Meets cells → link ∩ p.free ⊆ cells) :
    b.Splits p (within p cells) (within p (p.free \ cells)) := by
  have one (link) (mem : link ∈ b.links p) :
      ¬ (link.Meets (p.free ∩ cells) ∧ link.Meets (p.free ∩ (p.free \ cells))) := by
    rintro ⟨⟨c, inLink, inside⟩, d, outside⟩
    have := closed link mem ⟨c, inLink, (mem_inter.1 inside).2⟩ d
    grind
  refine ⟨⟨going, going, going⟩, fun c => by simp only [within]; grind,
    fun m mem free => one _ (List.mem_append_left _ (List.mem_filterMap.2 ⟨m, mem, if_pos free⟩)),
    fun s mem => ⟨fun inX inY => Decidable.by_contra fun binds =>
      one s (by simp [links, mem, binds]) ⟨inX, inY⟩, ?_⟩⟩
  have rest : p.free ∩ (p.free \ cells) = p.free \ cells := Cells.ext fun c => by grind
  have first : p.free \ (p.free \ cells) = p.free ∩ cells := Cells.ext fun c => by grind
  simp only [within, meets_union, rest, first, and_self]

/-- Takes off the component of the least free cell, so many times at most. -/
def components (b : Board) : Nat → Position → List Position
  | 0, p => [p]
  | count + 1, p =>
    if p.free = ∅ then [] else if p.ended ≠ none then [p] else
    let cells := closure (·.Meets ·) (· ∩ p.free) (b.links p) p.free (b.cellCount + 1)
      (p.free \ ⟨p.free.bits - 1⟩)
    let part := within p cells
    { part with spare := b.normalSpare part.free part.spare } ::
      b.components count (within p (p.free \ cells))

theorem grundy_components (plain : b.IsPlain) (count : Nat) (p : Position) :
    b.game.grundy p = ((b.components count p).map b.game.grundy).foldr (· ^^^ ·) 0 := by
  fun_induction b.components count p with
  | case1 | case3 => simp
  | case2 _ p empty =>
    refine Game.grundy_eq (fun _ ⟨m, mem, legal, _⟩ => ?_) nofun
    have ⟨c, taken⟩ := b.takes m mem
    exact (not_mem_empty (empty ▸ legal.free c taken)).elim
  | case4 _ p _ going cells part ih =>
    have splits := splits_within (b := b) (cells := cells) (Decidable.not_not.1 going)
      fun link mem meets => closure_closed (set := (· ∩ p.free)) mem
        (fun _ h => (mem_inter.1 h).2) (decide_eq_true meets)
    rw [splits.grundy plain, List.map_cons, List.foldr_cons]
    congr 1
    exact congrArg Int.toNat value_normalSpare.symm

def parts (b : Board) (p : Position) : List Position :=
  if b.scoring = .grundy ∧ b.hasTurn = false then b.components (b.cellCount + 1) (b.reduced p)
  else [p]

theorem grundy_parts (p : Position) :
    b.game.grundy p = ((b.parts p).map b.game.grundy).foldr (· ^^^ ·) 0 := by
  rw [parts]; split
  next plain =>
    rw [← grundy_components plain]
    exact congrArg Int.toNat value_reduced.symm
  next => simp

end Sets.Board
