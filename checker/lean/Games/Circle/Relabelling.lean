import Checker.Parser
import Games.Circle.Moves

/-! # Relabellings, as equal positions and as pairings -/

open Parser

namespace Circle
variable {A : List Segment} {misere : Bool}

/-- A byte for each segment of the result: twice an index in `A`, plus 1 to reverse. -/
structure Relabelling (A : List Segment) where
  bytes : List Nat
  permutation : (bytes.map (· / 2)).Perm (List.range A.length)

namespace Relabelling

def read (A : List Segment) : Parser (Relabelling A) := do
  let bytes := (← many byte A.length).toList
  let ⟨permutation⟩ ← require ((bytes.map (· / 2)).isPerm (List.range A.length))
    "the order of the segments is not a permutation"
  return ⟨bytes, List.isPerm_iff.1 permutation⟩

variable (r : Relabelling A)

def index (i : Nat) : Nat := r.bytes.getD i 0 / 2

def flips (i : Nat) : Bool := r.bytes.getD i 0 % 2 == 1

def result : List Segment := r.bytes.map fun b => (seg A (b / 2)).turned (b % 2 == 1)

theorem lt {a : Place} (h : Has r.result a) : a.1 < r.bytes.length := by simpa [result] using h.lt

theorem matched : Matches r.index r.flips r.result A := by
  have same : ∀ i, i < r.bytes.length → seg r.result i = (seg A (r.index i)).turned (r.flips i) :=
    fun i h => by simp [result, index, flips, h, seg]
  refine ⟨fun i h => same i (r.lt h), fun i j hi hj e => ?_, fun j hj => ?_⟩
  · have hi : i < _ := r.lt hi; have hj : j < _ := r.lt hj
    exact (List.getElem_inj (h₀ := by simpa) (h₁ := by simpa) (r.permutation.nodup_iff.2 List.nodup_range)).1
      (by simpa [index, hi, hj] using e)
  · have ⟨i, h, e⟩ := List.getElem_of_mem (r.permutation.mem_iff.2 (List.mem_range.2 hj.lt))
    rw [List.length_map] at h
    have e : r.index i = j := by simpa [index, h] using e
    exact ⟨i, by simpa [Has, same i h, e] using hj, e⟩

def IsInvolution : Prop := ∀ i, i < r.bytes.length → r.index (r.index i) = i ∧ r.flips (r.index i) = r.flips i

instance : Decidable r.IsInvolution := by unfold IsInvolution; infer_instance

theorem placed_placed (involution : r.IsInvolution) {joints : List Nat}
    (back : r.result.map (.renamed joints) = A) {a : Place} (ha : Has r.result a) :
    placed r.index r.flips r.result (placed r.index r.flips r.result a) = a := by
  have ⟨index, flips⟩ := involution _ (r.lt ha)
  have length : (seg r.result (r.index a.1)).length = (seg r.result a.1).length := by
    rw [← r.matched.length ha.start]
    exact (congrArg Segment.length ((congrArg (seg · _) back).symm.trans seg_renamed)).symm
  unfold Has at ha
  simp only [placed, index, flips, length]
  cases r.flips a.1 <;> simp [Prod.ext_iff]; omega

end Relabelling

namespace Structure

def relabelled (s : Structure) : Parser Structure := do
  let arcs ← Relabelling.read s.arcs
  let intervals ← Relabelling.read s.intervals
  return renamed ⟨arcs.result, intervals.result⟩

theorem relabelled_sound {s : Structure} : s.relabelled.Ensures (·.value misere = s.value misere) :=
  .skip fun arcs => .skip fun intervals => .pure <|
    (value_congr fits_renamed).trans (value_similar ⟨_, _, arcs.matched⟩ ⟨_, _, intervals.matched⟩)

def pairing (s : Structure) : Parser (PLift (s.value false = 0)) := do
  let arcs ← Relabelling.read s.arcs
  let intervals ← Relabelling.read s.intervals
  let t : Structure := ⟨arcs.result, intervals.result⟩
  let image (m : Place × Place) :=
    (placed arcs.index arcs.flips t.arcs m.1, placed intervals.index intervals.flips t.intervals m.2)
  let ⟨back⟩ ← require (t.renamed = s) "the pairing changes the structure"
  let ⟨involution⟩ ← require (arcs.IsInvolution ∧ intervals.IsInvolution) "the pairing is not an involution"
  let ⟨apart⟩ ← require (s.allMoves.all fun m => ¬ Clash Adjacent Adjacent m (image m))
    "a move spoils its own answer"
  return ⟨by
    have fits : ∀ m ∈ s.allMoves, t.Fits m := fun m mem =>
      (fits_renamed m).1 (by rw [back]; exact mem_allMoves.1 mem)
    refine worth_of_pairing image (fun m mem => ?_) fun m hm v hv =>
      clash_iff (s := t) arcs.matched.embeds intervals.matched.embeds (fits m hm) (fits v hv)
    have ⟨ha, hx, takes⟩ := fits m mem
    have cell := arcs.matched.into ha
    have number := intervals.matched.into hx
    exact ⟨mem_allMoves.2 ⟨cell.1, number.1, fun j h => (number.2 j).2 (takes j ((cell.2 j).1 h))⟩,
      Prod.ext (arcs.placed_placed involution.1 (congrArg Structure.arcs back) ha)
        (intervals.placed_placed involution.2 (congrArg Structure.intervals back) hx),
      of_decide_eq_true (List.all_eq_true.1 apart m mem)⟩⟩

end Structure
end Circle
