import Checker.Certificate
import Checker.Meaning
import Games.Colouring.Literal
import Games.Colouring.Rules

/-! # Claims about colouring -/

namespace Colouring
variable {b : Board} {misere : Bool} {s : Scoring}

def Board.noFullLine (b : Board) : Bool := b.graph.lines.all (1 ≤ b.graph.blanks ·)

/-- A grid with more than 16 rows is transposed. -/
def opening? (grid : Grid) : Option Board :=
  let long := max grid.rows grid.columns
  if 16 < min grid.rows grid.columns ∨ 255 < long then none else
  let b := Board.ofGrid (16 < long) 0 grid.rows grid.columns (grid.mark · · = '.') (.inl rfl)
  if !b.noFullLine then none
  else if grid.rows ≤ 16 then some b
  else b.reordered? (List.range' grid.rows grid.columns ++ List.range grid.rows) grid.columns true

theorem value_opening {grid : Grid} (h : opening? grid = some b) :
    let p : Position := ⟨grid.rows, grid.columns, fun r c => grid.mark r c = '.'⟩
    p.NoFullLine ∧ (game misere).value s p = (Graph.game misere).value s (b.member 0) := by
  have draws := Board.draws_ofGrid (wide := 16 < max grid.rows grid.columns) (rows := grid.rows)
    (columns := grid.columns) (blank := (grid.mark · · = '.')) (.inl rfl)
  simp only [decide_eq_true_eq] at draws
  simp only [opening?, Option.ite_none_left_eq_some] at h
  obtain ⟨-, free, h⟩ := h
  have free := draws.noFullLine_iff.2 (by simpa [Board.noFullLine, Nat.one_le_iff_ne_zero] using free)
  refine ⟨free, ?_⟩
  rw [draws.value free, ← Board.member_eq rfl 0]
  split at h
  · cases h; rfl
  · exact (Board.value_reordered h).symm

def leastMember? (least : Grid) (next : Nat) : Option Board :=
  if (0 < least.rows ∧ least.rows ≤ 16) ∧ (0 < least.columns ∧ least.columns ≤ 255) ∧
      next = least.columns + (2 - least.rows % 2) then
    some (.ofGrid true least.rows least.rows least.columns (fun _ _ => true) (.inr ⟨rfl, Nat.le_refl _⟩))
  else none

theorem value_member {least : Grid} {next : Nat} (h : leastMember? least next = some b) (k : Nat) :
    let p : Position := ⟨least.rows, least.columns + k * (next - least.columns), fun _ _ => True⟩
    p.NoFullLine ∧ (game misere).value s p = (Graph.game misere).value s (b.member k) := by
  obtain ⟨⟨⟨rows, -⟩, ⟨columns, -⟩, rfl⟩, e⟩ := Option.ite_none_right_eq_some.1 h
  have e := Option.some.inj e
  have same : b.rows = least.rows := e ▸ rfl
  have height : b.height = least.rows := e ▸ rfl
  have draws : Draws ⟨least.rows, least.columns, fun _ _ => true = true⟩ b.graph :=
    e ▸ Board.draws_ofGrid _
  simp only [← same] at draws
  have draws := Board.draws_member draws (height.trans same.symm) k
  rw [Board.added, same, height, if_neg (by omega)] at draws
  rw [Nat.add_sub_cancel_left]
  intro p
  have free : p.NoFullLine :=
    ⟨fun _ _ => ⟨0, Nat.lt_add_right _ columns, trivial⟩, fun _ _ => ⟨0, rows, trivial⟩⟩
  exact ⟨free, draws.value free⟩

def board? (misere : Bool) (start : Start) : Option Board :=
  match family? start with
  | some (least, next) => if misere then none else leastMember? least next
  | none => start.grid?.bind opening?

def needs (misere : Bool) (claim : Claim) : Except Fault (List (Statement Board)) :=
  match board? misere claim.start with
  | none => .error (.rejected "its text is no size, grid or family that the game allows")
  | some b =>
    if claim.options = { misere } then claim.outcome.statements b (.impartial misere)
    else .error (.rejected "it has an option that the game or the main claim lacks")

def check (certificate : Certificate) : Except Fault Unit :=
  let misere := certificate.main.options.misere
  certificate.checkUnder (rules misere) (needs misere)

theorem check_sound {certificate : Certificate} (accepted : check certificate = .ok ())
    {claim : Claim} (mem : claim ∈ certificate.claims) : Holds claim := by
  have proved (k) := Certificate.checkUnder_sound (rules_sound _ k) accepted mem
  generalize certificate.main.options.misere = misere at proved
  cases found : board? misere claim.start with
  | none => simpa [needs, found] using proved 0
  | some b =>
    have holds (k) {p : Position} (h : p.NoFullLine ∧ (game misere).value (.impartial misere) p =
        (Graph.game misere).value (.impartial misere) (b.member k)) : HoldsOf claim p := by
      obtain ⟨statements, listed, hold⟩ := proved k
      simp only [needs, found] at listed
      split at listed
      next options =>
        obtain rfl : claim.options.misere = misere := congrArg Options.misere options
        exact ⟨h.1, Outcome.holds_of_statements listed hold
          (fun _ _ => Scoring.impartial_admits _) h.2⟩
      next => cases listed
    rw [board?] at found
    rw [Holds]
    split at found
    next family =>
      rw [family]
      exact fun k => holds k (value_member (Option.ite_none_left_eq_some.1 found).2 k)
    next single =>
      obtain ⟨grid, text, found⟩ := Option.bind_eq_some_iff.1 found
      rw [single]
      exact ⟨grid, text, holds 0 (value_opening found)⟩

end Colouring
