import Games.Sets.Alike

/-! # What a position forgets, and the reduction -/

namespace Sets.Board
open Cells
variable {b : Board} {p : Position} {s : Scoring}

/-- The future in which every move may be played. -/
def anything (b : Board) : Future :=
  ⟨gather b.moves (fun _ => true) (·.take), b.awaited, gather b.moves (fun _ => true) (·.block)⟩

theorem foresees_anything : b.Foresees b.anything p where
  blocked m mem _ _ h := mem_gather.2 ⟨m, mem, rfl, (mem_diff.1 h).1⟩
  live m mem _ _ _ := ⟨fun _ h => mem_gather.2 ⟨m, mem, rfl, h⟩, fun a e => (b.afters m mem a e).2⟩

theorem alike_self : b.Alike b.anything p p := by
  refine ⟨foresees_anything, ?_, ?_, fun _ _ h => h.imp fun _ => ?_, ?_, ?_, ?_, ?_, ?_, .inl rfl,
    rfl⟩ <;> simp +contextual [subset_def, OwnsAlike, PreviousAlike]

@[inline] def forget (b : Board) (p : Position) : Position :=
  { p with
    mine := p.mine ∩ b.owned
    theirs := p.theirs ∩ b.owned
    myPrevious := p.myPrevious ∩ b.awaited
    theirPrevious := p.theirPrevious ∩ b.awaited
    turn := if p.turn ≤ b.lastTurn then p.turn
      else b.lastTurn + 1 + if b.hasPlayer then (p.turn - b.lastTurn - 1) % 2 else 0 }

theorem previousAlike (f : Future) (previous : Cells) :
    PreviousAlike f previous (previous ∩ f.awaited) :=
  ⟨fun _ h => (mem_inter.1 h).1, fun _ h => h⟩

theorem value_forget : b.game.value s (b.forget p) = b.game.value s p :=
  have owns (owned : Cells) : b.OwnsAlike b.anything owned (owned ∩ b.owned) :=
    ⟨fun _ h => (mem_inter.1 h).1, fun set mem _ c => by have := b.in_owned set mem c; grind⟩
  Alike.value (f := b.anything) { alike_self (b := b) (p := p) with
    mine := owns _
    theirs := owns _
    myPrevious := previousAlike b.anything _
    theirPrevious := previousAlike b.anything _
    turn := by simp only [TurnsAlike, forget]; grind }

/-! ## Spare cells -/

/-- The cells of the sets that bind. -/
def bound (b : Board) (spare : Cells) : Cells := gather b.keepFree (¬ ·.Meets spare) id

/-- Step 3: the spare cells, given only the free ones and which sets bind. -/
def normalSpare (b : Board) (free spare : Cells) : Cells := (b.kept \ b.bound spare) \ (free \ spare)

theorem mem_bound {spare : Cells} {c : Nat} :
    c ∈ b.bound spare ↔ ∃ set ∈ b.keepFree, ¬ set.Meets spare ∧ c ∈ set := by
  simp [bound]

theorem spare_not_bound {spare : Cells} {c : Nat} (h : c ∈ spare) : c ∉ b.bound spare :=
  fun bound => let ⟨_, _, binds, mem⟩ := mem_bound.1 bound; binds ⟨c, mem, h⟩

theorem meets_normalSpare {set free spare : Cells} (mem : set ∈ b.keepFree) :
    set.Meets (b.normalSpare free spare) ↔ set.Meets spare := by
  refine ⟨fun ⟨c, inSet, h⟩ => Decidable.by_contra fun binds => ?_, fun ⟨c, inSet, h⟩ => ?_⟩
  · exact (mem_diff.1 (mem_diff.1 h).1).2 (mem_bound.2 ⟨set, mem, binds, inSet⟩)
  · exact ⟨c, inSet, by simp [normalSpare, b.in_kept set mem c inSet, spare_not_bound h, h]⟩

theorem value_normalSpare :
    b.game.value s { p with spare := b.normalSpare p.free p.spare } = b.game.value s p :=
  have self := alike_self (b := b) (p := p)
  Alike.value (f := b.anything) { self with
    loose := fun set mem h => self.loose set mem ((meets_normalSpare mem).1 h)
    binding := fun set mem h => self.binding set mem (mt (meets_normalSpare mem).2 h) }

/-! ## The reduction -/

def future (b : Board) (p : Position) : Future :=
  let able := b.moves.filter fun m => m.isOpen p && b.keeps p m
  let previous := p.myPrevious ∪ p.theirPrevious
  let follows (m : Move) (taken : Cells) := m.after.all (·.Meets (previous ∪ taken))
  let taken := closure follows (·.take) able p.free (b.cellCount + 1) ∅
  { taken
    awaited := gather able (follows · taken) (·.after.getD ∅)
    blocked := gather b.moves (fun m => m.block ≠ ∅ && m.isOpen p) fun m => m.block \ m.take }

theorem foresees_future : b.Foresees (b.future p) p where
  blocked m mem isOpen c h := mem_gather.2 ⟨m, mem, by
    have : m.block ≠ ∅ := fun e => not_mem_empty (e ▸ (mem_diff.1 h).1)
    simp [this, isOpen], h⟩
  live m mem isOpen keeps after := by
    have able : m ∈ b.moves.filter fun m => m.isOpen p && b.keeps p m := by
      simp [mem, isOpen, keeps]
    have follows :
        m.after.all (·.Meets (p.myPrevious ∪ p.theirPrevious ∪ (b.future p).taken)) = true := by
      simpa only [Option.all_eq_true, decide_eq_true_eq] using after
    exact ⟨closure_closed (set := Move.take) able (Move.isOpen_iff.1 isOpen).2 follows,
      fun a e c h => mem_gather.2 ⟨m, able, follows, by simpa [e] using h⟩⟩

/-- Step 4. -/
def completable (b : Board) (f : Future) (owned : Cells) : Cells :=
  if owned = ∅ then owned else
  let within (sets : List Cells) := gather sets (· ⊆ owned ∪ f.taken) id
  owned ∩ (within b.ownToWin ∪ within b.ownToLose)

theorem ownsAlike_completable (f : Future) (owned : Cells) :
    b.OwnsAlike f owned (b.completable f owned) := by
  rw [completable]; split
  · exact ⟨fun _ h => h, fun _ _ _ _ h => (mem_inter.1 h).2⟩
  · refine ⟨fun _ h => (mem_inter.1 h).1, fun set mem within c h => ?_⟩
    have ⟨inSet, h⟩ := mem_inter.1 h
    exact mem_inter.2 ⟨h, mem_union.2 <| (List.mem_append.1 mem).imp
      (mem_gather.2 ⟨set, ·, decide_eq_true within, inSet⟩)
      (mem_gather.2 ⟨set, ·, decide_eq_true within, inSet⟩)⟩

/-- Steps 1 to 5, once. Steps 4 and 5 keep the live moves, so they need not wait to the end. -/
def round (b : Board) (f : Future) (p : Position) : Position :=
  let idle := p.free \ f.taken
  let spare := p.spare ∪ idle \ f.blocked
  let free := p.free \ (idle \ b.bound spare)
  { p with
    free
    spare := b.normalSpare free spare
    mine := b.completable f p.mine
    theirs := b.completable f p.theirs
    myPrevious := p.myPrevious ∩ f.awaited
    theirPrevious := p.theirPrevious ∩ f.awaited }

theorem alike_round {f : Future} (foresees : b.Foresees f p) : b.Alike f p (b.round f p) where
  foresees
  fewer _ h := (mem_diff.1 h).1
  taken c := by simp +contextual [round]
  loose set mem h := ((meets_normalSpare mem).1 h).imp fun c ⟨inSet, spare⟩ => by
    have := spare_not_bound (b := b) spare
    simp only [round]; grind
  binding set mem h := by
    have binds := mt (meets_normalSpare mem).2 h
    refine ⟨fun ⟨c, inSet, h⟩ => binds ⟨c, inSet, mem_union.2 (.inl h)⟩, fun c h => ?_⟩
    have ⟨inSet, free⟩ := mem_inter.1 h
    simp [round, free, mem_bound.2 ⟨set, mem, binds, inSet⟩]
  mine := ownsAlike_completable ..
  theirs := ownsAlike_completable ..
  myPrevious := previousAlike ..
  theirPrevious := previousAlike ..
  turn := .inl rfl
  ended := rfl

/-- Another round can change something only if some idle cells have gone and some are left. -/
def rounds (b : Board) : Nat → Position → Position
  | 0, p => p
  | count + 1, p =>
    let f := b.future p
    let q := b.round f p
    if q.free ⊆ f.taken ∨ q.free = p.free then q else b.rounds count q

def reduced (b : Board) (p : Position) : Position :=
  if p.ended.isNone then b.rounds (b.cellCount + 1) p else ⟨∅, ∅, ∅, ∅, ∅, ∅, 1, p.ended⟩

theorem value_reduced : b.game.value s (b.reduced p) = b.game.value s p := by
  rw [reduced]; split
  next going =>
    clear going
    fun_induction b.rounds (b.cellCount + 1) p with
    | case1 => rfl
    | case2 => exact (alike_round foresees_future).value
    | case3 _ _ _ _ _ ih => exact ih.trans (alike_round foresees_future).value
  next ended =>
    have ended : p.ended ≠ none := by simpa using ended
    rw [Game.value_over (over_of_ended ended), Game.value_over (over_of_ended (by exact ended))]
    rfl

end Sets.Board
