import Games.Squares.Corners
import Statement.Squares
import Theory.Transfer

/-! # The corners decide all later play -/

namespace Squares
variable {X : Nat → Nat → Prop} {k k' r c i j : Nat}

/-- The square has none of the cells `X`. -/
def Misses (X : Nat → Nat → Prop) (side top left : Nat) : Prop :=
  ∀ r c, InSquare side top left r c → ¬ X r c

/-- A square is the union of the four that are smaller by 1 inside it. -/
theorem misses_succ (pos : 0 < k) : Misses X (k + 1) i j ↔
    Misses X k i j ∧ Misses X k (i + 1) j ∧ Misses X k i (j + 1) ∧ Misses X k (i + 1) (j + 1) := by
  simp only [Misses, InSquare]
  refine ⟨fun h => ⟨?_, ?_, ?_, ?_⟩, fun ⟨h₁, h₂, h₃, h₄⟩ r c _ => ?_⟩
  iterate 4 exact fun r c _ => h r c (by omega)
  by_cases r = i <;> by_cases c = j
  · exact h₁ r c (by omega)
  · exact h₃ r c (by omega)
  · exact h₂ r c (by omega)
  · exact h₄ r c (by omega)

theorem misses_drawn (pos : 0 < k) (pos' : 0 < k') :
    Misses (fun a b => X a b ∨ InSquare k r c a b) k' i j ↔
      Misses X k' i j ∧ ¬ Meets k r c k' i j := by
  simp only [Misses, InSquare, Meets]
  refine ⟨fun h => ⟨fun a b inside x => h a b inside (.inl x), fun _ => ?_⟩, ?_⟩
  · exact h (max r i) (max c j) (by omega) (.inr (by omega))
  · rintro ⟨h, apart⟩ a b inside (x | _)
    · exact h a b inside x
    · omega

instance (misere : Bool) : (game misere).Ends := by
  refine ⟨fun p => p.rows + 1 - p.next, ?_⟩
  rintro p _ ⟨_, _, ⟨fits, -⟩, rfl⟩
  simp only [Position.draw]; omega

/-- The corners are those of the grid. -/
def Describes (l : Position) (p : Corners) : Prop :=
  l.next = p.side ∧ ∀ r c, p.Has r c ↔ l.Fits r c

theorem fits_iff {l : Position} : l.Fits r c ↔
    r + l.next ≤ l.rows ∧ c + l.next ≤ l.columns ∧ Misses l.taken l.next r c := .rfl

theorem Describes.eroded {l : Position} {p : Corners} (h : Describes l p) :
    Describes { l with next := l.next + 1 } p.eroded := by
  refine ⟨congrArg (· + 1) h.1, fun r c => ?_⟩
  simp only [Corners.has_eroded, h.2, fits_iff, misses_succ (h.1 ▸ p.side_pos : 0 < l.next)]
  grind

theorem Describes.child {l : Position} {p : Corners} (h : Describes l p) (r c : Nat) :
    Describes (l.draw r c) (p.child r c) := by
  refine ⟨congrArg (· + 1) h.1, fun i j => ?_⟩
  simp only [Corners.has_child, h.eroded.2, fits_iff, Position.draw, h.1,
    misses_drawn p.side_pos (Nat.succ_pos p.side), and_assoc]

theorem Describes.value_eq {l : Position} {p : Corners} (h : Describes l p) (misere : Bool)
    (s : Scoring) : (game misere).value s l = (Corners.game misere).value s p := by
  refine Game.value_eq_of_bisimulation Describes (fun _ _ _ _ => rfl) ?_ ?_ h
  · rintro l p _ h ⟨r, c, fits, rfl⟩
    exact ⟨_, ⟨r, c, (h.2 r c).2 fits, rfl⟩, h.child r c⟩
  · rintro l p _ h ⟨r, c, corner, rfl⟩
    exact ⟨_, ⟨r, c, (h.2 r c).1 corner, rfl⟩, h.child r c⟩

/-- The corners of a grid for the side `erosions + 1`. -/
def Corners.ofGrid (grid : Grid) : (erosions : Nat) → Corners
  | 0 => ⟨1, .ofCells grid.rows grid.columns fun r c => grid.mark r c ≠ '#', Nat.one_pos⟩
  | n + 1 => (ofGrid grid n).eroded

theorem describes_ofGrid (grid : Grid) : ∀ n, Describes (opening grid (n + 1)) (.ofGrid grid n)
  | n + 1 => (describes_ofGrid grid n).eroded
  | 0 => by
    refine ⟨rfl, fun r c => Rows.has_ofCells.trans (and_congr .rfl (and_congr .rfl ?_))⟩
    simp only [opening, InSquare, decide_eq_true_eq]
    refine ⟨fun h a b _ => ?_, fun h => h r c (by omega)⟩
    rwa [show a = r by omega, show b = c by omega]

/-- A side above 41 may be read as 41, which fits nowhere either. -/
theorem value_opening {grid : Grid} {next : Nat} (small : grid.rows ≤ 40) (pos : 0 < next)
    (misere : Bool) (s : Scoring) : (game misere).value s (opening grid next) =
      (Corners.game misere).value s (.ofGrid grid (min (next - 1) 40)) := by
  rw [← (describes_ofGrid grid _).value_eq]
  by_cases h : next ≤ 41
  · rw [show min (next - 1) 40 + 1 = next by omega]
  · have over : ∀ n, 40 < n → (game misere).Over (opening grid n) := by
      rintro n large _ ⟨_, _, ⟨fits, -⟩, -⟩
      simp only [opening] at fits; omega
    rw [Game.value_over (over _ (by omega)), Game.value_over (over _ (by omega))]; rfl

end Squares
