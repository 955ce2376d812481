import Checker.Rules
import Games.Colouring.Pick
import Games.Colouring.Spare

/-! # The parts of a board

The safe lines are left out one at a time, and then the lone ones. A cell between two safe lines
becomes private to the second, and a stuck line ends as a lone one, so the heap and the parts are
those of `docs/lemmas/colouring.md`. -/

namespace Colouring.Board
variable {b q : Board} {k v n : Nat} {l : List Nat} {parts : List Board}

/-- Leaves out each candidate for which `spare` gives a number of spare moves. -/
@[specialize] def sweep (spare : List Nat → Nat → Option Nat) :
    (candidates : List Nat) → List Nat × Nat → List Nat × Nat
  | [], left => left
  | v :: rest, (l, heap) => match spare l v with
    | some n => sweep spare rest (l.erase v, heap ^^^ n % 2)
    | none => sweep spare rest (l, heap)

/-- The lines that are left and the heap add up to the member `k`. -/
def AddsUp (b : Board) (k : Nat) (left : List Nat × Nat) : Prop :=
  left.1.Sublist (List.range b.size) ∧
    (b.member k).grundy = (b.within (b.added k) left.1).grundy ^^^ left.2

theorem AddsUp.sweep {spare : List Nat → Nat → Option Nat}
    (sound : ∀ {l v n}, l.Sublist (List.range b.size) → spare l v = some n → v ∈ l ∧
      let g := b.within (b.added k) l; g.grundy = (g.on (g.lines.erase v)).grundy ^^^ n % 2) :
    ∀ (candidates : List Nat) {left}, b.AddsUp k left → b.AddsUp k (sweep spare candidates left)
  | [], _, h => h
  | v :: rest, (l, heap), h => by
    rw [Board.sweep]; split
    next n found =>
      refine AddsUp.sweep sound rest ⟨List.erase_sublist.trans h.1, ?_⟩
      have ⟨mem, e⟩ := sound h.1 found
      have erased : (b.within (b.added k) l).lines.erase v = _ := List.erase_append_left _ mem
      rw [h.2, e, erased, Nat.xor_assoc, Nat.xor_comm heap]; rfl
    next => exact AddsUp.sweep sound rest h

/-- Whether the line may count as stuck or lone. A row of a wide board may not. -/
@[inline] def isShort (b : Board) (v : Nat) : Bool := !b.wide || b.rows ≤ v

theorem unwidened (h : b.isShort v = true) (k : Nat) : v < b.rows → b.added k = 0 := by
  have := fun narrow => added_eq_zero (height_narrow (b := b) narrow) k
  rw [isShort] at h; grind

theorem blanks_short (h : b.isShort v = true) (old : v < b.size) :
    (b.within (b.added k) l).blanks v = b.blanks v := by
  have := unwidened h k
  rw [blanks_old old]; split <;> omega

def safe? (b : Board) (l : List Nat) (v : Nat) : Option Nat :=
  if l.any (fun u => b.shared v u && b.blanks u == 1 && b.isShort u) && l.any (· == v) then
    some (b.blanks v - l.countP (b.shared v))
  else none

def lone? (b : Board) (l : List Nat) (v : Nat) : Option Nat :=
  if l.all (!b.shared v ·) && b.isShort v && l.any (· == v) then some (b.blanks v - 1) else none

def reduced (b : Board) : List Nat × Nat :=
  let lines := List.range b.size
  let stuck := Mask.ofFn (b.blanks · == 1) b.size
  let left := sweep b.safe? (lines.filter fun v => b.mask v &&& stuck != 0) (lines, 0)
  sweep b.lone? left.1 left

theorem addsUp_reduced (b : Board) (k : Nat) : b.AddsUp k b.reduced := by
  refine AddsUp.sweep ?_ _ (AddsUp.sweep ?_ _ ⟨.refl _, (Nat.xor_zero _).symm⟩) <;>
    intro l v n sub found <;> have old (u) (mem : u ∈ l) := List.mem_range.1 (sub.subset mem)
  · simp [lone?] at found
    obtain ⟨⟨⟨lone, short⟩, mem⟩, rfl⟩ := found
    refine ⟨mem, blanks_short short (old v mem) ▸
      Graph.grundy_lone (valid_within k sub).nodup (mem_within.2 (.inl mem)) fun u meets => ?_⟩
    obtain hu | new := mem_within.1 meets.2.1
    · simpa [shared_old (old v mem) (old u hu), lone u hu] using meets.2.2
    · have := unwidened short k (by simpa [shared_new new] using meets.symm.2.2)
      omega
  · simp [safe?] at found
    obtain ⟨⟨⟨u, hu, ⟨shared, stuck⟩, short⟩, mem⟩, rfl⟩ := found
    exact ⟨mem, own_old old (old v mem) ▸ Graph.grundy_safe (valid_within k sub)
      ⟨u, ⟨mem_within.2 (.inl mem), mem_within.2 (.inl hu),
        (shared_old (old v mem) (old u hu)).trans shared⟩, (blanks_short short (old u hu)).trans stuck⟩⟩

/-- With no row left, the added columns have an even number of spare moves. -/
theorem grundy_nil (b : Board) (k : Nat) : (b.within (b.added k) []).grundy = 0 := by
  have new {v} (mem : v ∈ (b.within (b.added k) []).lines) := (mem_within.1 mem).resolve_left nofun
  rw [Graph.grundy_unshared (nodup_within .nil nofun) fun u v meets => ?_,
    total_const (c := b.height - 1) fun v mem => by rw [blanks_new (new mem)]]
  · simpa [within] using b.added_even k
  · have := of_decide_eq_true ((shared_new (new meets.1)).symm.trans meets.2.2)
    have := new meets.2.1; have := b.valid.rows_le; omega

def part? (b : Board) (l : List Nat) : Option Board :=
  let rows := l.countP (· < b.rows)
  let wide := b.height != 0 || rows + 16 < l.length
  if h : b.Picks l rows wide then b.pick l rows wide h else none

theorem grundy_part (h : b.part? l = some q) (k : Nat) :
    (q.member k).grundy = (b.within (b.added k) l).grundy := by
  obtain ⟨picks, e⟩ := Option.dite_none_right_eq_some.1 h
  cases e
  exact congrArg Int.toNat (value_pick picks)

/-- Grows a set of lines along shared cells. What it finds is checked, and so needs no proof. -/
def grow (b : Board) (l : List Nat) (inside : Nat) : Nat → Nat
  | 0 => inside
  | rounds + 1 =>
    let grown := l.foldl (fun set v => if Mask.has set v then set ||| b.mask v else set) inside
    if grown = inside then inside else b.grow l grown rounds

def components? (b : Board) : (most : Nat) → List Nat → Option (List Board)
  | _, [] => some []
  | 0, _ => none
  | most + 1, l@(first :: _) =>
    let inside := b.grow l (Mask.span first (first + 1)) b.size
    let rest := l.filter (!Mask.has inside ·)
    let part := l.filter (Mask.has inside)
    if rest.all fun v => part.all (!b.shared · v) then
      (b.part? part).bind fun q => (b.components? most rest).map (q :: ·)
    else none

theorem grundy_components (plain : b.height = 0) {most : Nat} (nodup : l.Nodup)
    (h : b.components? most l = some parts) :
    (b.within (b.added k) l).grundy = xorAll (fun q => (q.member k).grundy) parts := by
  induction most generalizing l parts with
  | zero => cases l <;> cases h; exact grundy_nil b k
  | succ most ih =>
    obtain _ | ⟨first, tail⟩ := l
    · cases h; exact grundy_nil b k
    simp only [components?, Option.ite_none_right_eq_some, Option.bind_eq_some_iff,
      Option.map_eq_some_iff] at h
    generalize b.grow _ _ _ = inside at h
    obtain ⟨apart, q, found, others, more, rfl⟩ := h
    rw [xorAll, grundy_part found, ← ih (nodup.filter _) more]
    simp only [added_eq_zero plain, within_zero]
    refine Graph.grundy_apart (g := b.graph.on _) nodup (Mask.has inside) fun u v meets hu => ?_
    refine Classical.byContradiction fun out => ?_
    have shared : b.shared u v = true := meets.2.2
    simpa [shared] using List.all_eq_true.1
      (List.all_eq_true.1 apart v (List.mem_filter.2 ⟨meets.2.1, by simpa using out⟩))
      u (List.mem_filter.2 ⟨meets.1, hu⟩)

/-- If a check on the way were to fail, the board would be its own one part. -/
def split (b : Board) : List Board × Nat :=
  let left := b.reduced
  match if left.1.isEmpty then some [] else if b.wide then (b.part? left.1).map ([·])
    else b.components? b.size left.1 with
  | some parts => (parts, left.2)
  | none => ([b], 0)

theorem grundy_split (b : Board) (k : Nat) :
    (b.member k).grundy = xorAll (fun q => (q.member k).grundy) b.split.1 ^^^ b.split.2 := by
  have ⟨sub, sum⟩ := b.addsUp_reduced k
  simp only [split]; split
  next parts found =>
    refine sum.trans (congrArg (· ^^^ b.reduced.2) ?_)
    split at found
    next empty => cases found; exact List.isEmpty_iff.1 empty ▸ grundy_nil b k
    split at found
    next =>
      obtain ⟨q, part, rfl⟩ := Option.map_eq_some_iff.1 found
      simp [xorAll, grundy_part part]
    next narrow =>
      exact grundy_components (height_narrow (by simpa using narrow)) (sub.nodup List.nodup_range)
        found
  next => simp [xorAll]

end Colouring.Board
