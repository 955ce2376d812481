import Games.Snake.Paths
import Games.Snake.Symmetry

/-! # The safe path

The winner follows a path that stays ahead of a flood from the loser's head. The loser is always
inside the flood, so never enters the path, and runs out of steps in the cells that it leaves. -/

namespace Snake

/-- Plays the path against the flood, which moves first. Gives the free cells less the path.
Once the flood is `still`, it can never grow again. -/
def follow (free flood : Rows) (still : Bool) (row column : Nat) : (directions : List Nat) → Option Rows
  | [] => some free
  | direction :: directions =>
    match step (row, column) direction with
    | none => none
    | some c =>
      let still := still || isClosed flood free
      let flood := if still then flood else grown flood free
      if has free c && !has flood c then follow (erase free c) flood still c.1 c.2 directions else none

/-- The head can take this many steps ahead of the flood, and leave `rest` free. -/
def Ahead (rest free flood : Rows) (head : Cell) : (steps : Nat) → Prop
  | 0 => free = rest
  | steps + 1 => ∃ c wider, Beside head c ∧ Spreads flood free wider ∧ has free c = true ∧
      has wider c = false ∧ Ahead rest (erase free c) wider c steps

variable {free flood rest : Rows} {head : Cell} {steps : Nat}

theorem ahead_of_follow {still : Bool} {directions : List Nat}
    (h : follow free flood still head.1 head.2 directions = some rest)
    (closed : still = true → Closed (has flood ·) (has free ·)) :
    Ahead rest free flood head directions.length := by
  induction directions generalizing free flood still head with
  | nil => exact Option.some.inj h
  | cons _ _ ih =>
    simp only [follow] at h
    split at h
    next => cases h
    next c stepped =>
      replace closed : (still || isClosed flood free) = true → Closed (has flood ·) (has free ·) :=
        fun h => (Bool.or_eq_true_iff.1 h).elim closed closed_of_isClosed
      generalize (still || isClosed flood free) = still at h closed
      simp only [Option.ite_none_right_eq_some, Bool.and_eq_true, Bool.not_eq_true'] at h
      refine ⟨c, _, beside_of_step stepped, ?_, h.1.1, h.1.2, ih h.2 ?_⟩
      · cases still
        · exact spreads_grown
        · exact ⟨fun _ => id, closed rfl⟩
      · rintro rfl a b inside beside open_
        exact closed rfl a b inside beside (has_erase.1 open_).1

theorem Ahead.spares (h : Ahead rest free flood head steps) {a : Cell} (open_ : has free a = true)
    (wet : ∀ wider, Spreads flood free wider → has wider a = true) : has rest a = true := by
  induction steps generalizing free flood head with
  | zero => cases h; exact open_
  | succ _ ih =>
    obtain ⟨c, wider, -, spreads, -, dry, h⟩ := h
    have wet := wet wider spreads
    exact ih h (has_erase.2 ⟨open_, by rintro rfl; simp [wet] at dry⟩) fun _ next => next.keeps a wet

theorem Ahead.lost {p : Position} {n : Nat} (h : Ahead rest free flood p.other steps)
    (wet : has flood p.mover = true) (painted : p.mover ∉ p.free)
    (subset : ∀ c ∈ p.free, has free c = true)
    (kept : ∀ c, has free c = true → has flood c = false → c ∈ p.free)
    (limited : Limited (fun c => c ∈ p.free ∧ has rest c = true) p.mover n)
    (longer : n ≤ steps) : (game false).Lost p := by
  induction steps generalizing free flood p n
  all_goals
    refine ⟨fun _ => rfl, ?_⟩
    rintro _ ⟨a, open_, beside, rfl⟩
    have reached := fun wider (spreads : Spreads flood free wider) =>
      spreads.reaches _ a wet beside (subset a open_)
    have spared := h.spares (subset a open_) reached
    have shorter := fun free' =>
      limited.step (free' := free') (fun h => painted h.1) beside ⟨open_, spared⟩
  case zero => exact absurd (shorter _ fun _ => id).1 (Nat.not_lt.2 longer)
  case succ steps ih =>
    obtain ⟨c, wider, onward, spreads, isFree, dry, h⟩ := h
    have stays : ∀ b, has free b = true → has wider b = false → b ∈ (p.stepTo a).free := by
      intro b
      have := kept b; have := spreads.keeps b
      rw [mem_stepTo]; grind
    refine .move ⟨c, stays c isFree dry, onward, rfl⟩
      (ih (n := n - 1) h (reached wider spreads) ?_ ?_ ?_ ?_ ?_)
    · exact fun mem => (mem_stepTo.1 (mem_stepTo.1 mem).1).2 rfl
    · exact fun b mem =>
        has_erase.2 ⟨subset b (mem_stepTo.1 (mem_stepTo.1 mem).1).1, (mem_stepTo.1 mem).2⟩
    · exact fun b h dry => mem_stepTo.2 ⟨stays b (has_erase.1 h).1 dry, (has_erase.1 h).2⟩
    · exact (shorter _ fun b h => ⟨(mem_stepTo.1 (mem_stepTo.1 h.1).1).1, h.2⟩).2
    · exact Nat.sub_le_of_le_add longer

end Snake
