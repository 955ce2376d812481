import Checker.Rules
import Games.Squares.Answers
import Games.Squares.Symmetry

/-! # The hooks of growing squares, as `docs/lemmas/squares.md` gives them -/

open Parser

namespace Squares

def read : Parser Corners := do
  let side ← byte
  let height ← byte
  let width ← byte
  let ⟨fits⟩ ← require (0 < side ∧ side + max height width ≤ 41)
    "the squares do not fit the largest board"
  let data ← packed (height * width)
  let rows := Rows.ofFn height fun r => bitsAt data (r * width) width
  let _ ← require (rows.height = height ∧ width = if height = 0 then 0 else rows.frame.right)
    "a statement is not in its one encoding"
  return ⟨side, rows, fits.1⟩

def play (p : Corners) : Parser Corners := do
  let corner ← p.readCorner
  return p.child corner.1.1 corner.1.2

theorem play_legal (misere : Bool) (p : Corners) :
    (play p).Ensures ((Corners.game misere).move p) :=
  .skip fun corner => .pure ⟨_, _, corner.2, rfl⟩

def answers (t : Statement Corners) : Parser (List (Statement Corners)) := do
  let lost ← (if t.won then play t.position else pure t.position)
  let _ ← readList 40 lost
  return []

def rules (misere : Bool) : Rules Corners where
  scoring := .impartial misere
  read
  hash p := p.rows.hash + p.side.toUInt64
  moves p := p.rows.map p.eroded.avoiding
  ending _ := noMove misere
  play
  finish p := !misere && p.hasFinish
  same p := do
    let symmetry ← byte
    if symmetry < 8 then pure (p.image symmetry) else reject "there is no such symmetry"
  lemma t :=
    if misere = false ∧ t.goal = 0 then answers t
    else reject "a list of answers proves only who wins normal play"

theorem answers_sound (t : Statement Corners) (goal : t.goal = 0) :
    (answers t).Ensures fun _ => t.Holds .grundy (Corners.game false) id := by
  have ⟨won, lost⟩ :=
    Game.outcome_iff (G := Corners.game false) (s := .grundy) (fun _ _ => rfl) t.position
  simp only [answers, Statement.Holds, Scoring.Reaches, goal, id]
  cases t.won
  · exact .bind (Q := (· = t.position)) (.pure rfl) fun _ e => .skip fun zone =>
      .pure (iff_of_false (not_not_intro (lost.1 (e ▸ zone.2.lost))) nofun)
  · exact .bind (play_legal false _) fun _ move => .skip fun zone =>
      .pure (iff_of_true (Int.ne_of_gt (won.1 (.move move zone.2.lost))) rfl)

theorem rules_sound (misere : Bool) : (rules misere).Sound (Corners.game misere) id where
  ends := inferInstance
  ending _ _ := rfl
  legal _ q listed := ⟨q, Rows.mem_map.1 listed, rfl⟩
  complete _ q move := ⟨q, Rows.mem_map.2 move, rfl⟩
  play p := (play_legal misere p).mono fun q move => ⟨q, move, rfl⟩
  finish _ p found := by
    cases misere
    · obtain ⟨q, move, over⟩ := Corners.finish_sound false (p := p) found
      exact ⟨q, move, Game.value_over over⟩
    · cases found
  same _ := .skip fun _ => .ite (fun _ => .pure Corners.value_image) fun _ => .reject
  parts _ _ := by simp [rules, xorAll]
  bounds race := by cases misere <;> cases race
  lemma t _ := .ite (by rintro ⟨rfl, goal⟩; exact (answers_sound t goal).mono fun _ h _ => h)
    fun _ => .reject

end Squares
