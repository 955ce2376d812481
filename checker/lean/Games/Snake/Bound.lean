import Games.Snake.Paths
import Games.Snake.Search

/-! # The block bound and the degree bound

A path from an entry steps into one of its blocks, and ends there or leaves at some exit, which is
the next entry. That is so for any sets of cells: biconnected ones merely give a good bound. -/

namespace Snake

/-- The greatest number up to `steps` that a path between the two cells can have as its length. -/
def rounded (steps : Nat) (entry exit : Cell) : Nat :=
  steps - (steps + entry.1 + entry.2 + exit.1 + exit.2) % 2

/-- The cells of the block from which a path can leave it. -/
def exits (free block : Rows) (entry : Cell) : List Cell :=
  filterCells block fun exit =>
    0 < countBeside exit fun c => !has block c && has free c && !isAt c entry

/-- Whether a path from the entry has at most `budget` steps, unless its first cell is `behind`.
With `fine` it takes a least cover for each exit, and otherwise one colour for them all. -/
def staysWithin (free : Rows) (blocks : List (Nat × Rows)) (fine : Bool) :
    (fuel : Nat) → (entry : Cell) → (behind : Cell → Bool) → (budget : Nat) → Bool
  | 0, _, _, _ => false
  | fuel + 1, entry, behind, budget =>
    let own := Search.blocksAt blocks entry
    countBeside entry (fun c => has free c && !behind c && !own.any (has · c)) == 0 &&
    own.all fun block =>
      let cover := if fine then Search.leastCover block entry entry else Search.rarerColour block entry
      let most := coverBound block cover entry entry
      most ≤ budget && (exits free block entry).all fun exit =>
        let steps := rounded
          (if fine then coverBound block (Search.leastCover block entry exit) entry exit else most)
          entry exit
        steps ≤ budget &&
          staysWithin free blocks fine fuel exit (fun c => has block c || isAt c entry) (budget - steps)

theorem le_of_staysWithin {free : Rows} {blocks : List (Nat × Rows)} {fine : Bool} {fuel budget : Nat}
    {entry c : Cell} {behind : Cell → Bool} {path : List Cell}
    (checked : staysWithin free blocks fine fuel entry behind budget = true)
    (h : Path (has free ·) entry (c :: path)) (ahead : behind c = false) :
    (c :: path).length ≤ budget := by
  induction fuel generalizing entry c behind budget path with
  | zero => cases checked
  | succ fuel ih =>
    simp only [staysWithin, Bool.and_eq_true, beq_iff_eq, List.all_eq_true,
      decide_eq_true_eq] at checked
    have ⟨block, own, inside⟩ : ∃ block ∈ Search.blocksAt blocks entry, has block c = true := by
      refine List.any_eq_true.1 (Decidable.byContradiction fun no => ?_)
      refine Nat.ne_of_gt (countBeside_pos h.1 ?_) checked.1
      simp only [h.2.1, ahead, no]; rfl
    have ⟨anywhere, onward⟩ := checked.2 block own
    clear checked
    obtain ⟨first, rest, whole, within, beyond, leaves⟩ := h.split (has block ·)
    have most := within.le_coverBound (.inl rfl)
    rw [whole, List.length_append]
    cases rest with
    | nil => exact Nat.le_trans (most _) anywhere
    | cons out rest =>
      have outside : has block out = false := by simpa using leaves
      have notEntry : out ≠ entry := by have := h.2.2.1; grind
      have last : has block (first.getLastD entry) = true := by
        cases first with
        | nil => cases whole; simp [inside] at outside
        | cons a first => rw [List.getLastD_cons]; exact within.all_free _ List.getLastD_mem_cons
      have ⟨fits, further⟩ := onward _ (mem_filterCells.2 ⟨last, decide_eq_true
        (countBeside_pos beyond.1 (by simp [beyond.2.1, outside, notEntry]))⟩)
      have later := ih further beyond (by simp [outside, notEntry])
      have parity := within.parity
      have round : ∀ steps, first.length ≤ steps →
          first.length ≤ rounded steps entry (first.getLastD entry) := by
        intro steps _; unfold rounded; omega
      refine Nat.le_trans (Nat.add_le_add (round _ ?_) later) (Nat.le_of_eq (Nat.add_sub_of_le fits))
      split
      · exact within.le_coverBound (.inr rfl) _
      · exact most _

/-- Whether the degree bound is at most `budget`. The block bound is quicker, and often enough. -/
def isLimited (free : Rows) (head : Cell) (budget : Nat) : Bool :=
  let blocks := Search.blocks free head
  [false, true].any fun fine => staysWithin free blocks fine 256 head (fun _ => false) budget

theorem limited_of_isLimited {free : Rows} {head : Cell} {budget : Nat}
    (checked : isLimited free head budget = true) : Limited (has free ·) head budget
  | [], _ => Nat.zero_le _
  | _ :: _, path =>
    have ⟨_, _, within⟩ := List.any_eq_true.1 checked
    le_of_staysWithin within path rfl

end Snake
