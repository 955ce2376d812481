import Checker.Parser
import Theory.Outcome

/-! # What the checker needs to know of a game -/

structure Statement (Pos : Type) where
  position : Pos
  goal : Int
  won : Bool
  deriving DecidableEq

namespace Scoring

/-- Whether the player to move reaches the goal in a position of this value. -/
def Reaches (value goal : Int) : Scoring → Prop
  | .race => goal ≤ value
  | _ => value ≠ goal

instance (s : Scoring) (value goal : Int) : Decidable (s.Reaches value goal) := by
  cases s <;> unfold Reaches <;> infer_instance

def allows (goal : Int) : Scoring → Bool
  | .grundy => 0 ≤ goal && goal < 32768
  | .winLoss => goal = 0
  | .race => -32768 ≤ goal && goal < 32768

def goalAfter (goal : Int) : Scoring → Int
  | .race => 1 - goal
  | _ => goal

end Scoring

/-- The hooks of `docs/certificate-format.md`, on a game's fast positions. Two positions must be
equal exactly when their bytes are, or citations fail; soundness does not rest on that. -/
structure Rules (Pos : Type) where
  scoring : Scoring
  /-- Refuses all but the one encoding of a position. -/
  read : Parser Pos
  hash : Pos → UInt64
  moves : Pos → List Pos
  /-- Whether `moves` has them all. If not, no step may rest on there being no others. -/
  lists : Pos → Bool := fun _ => true
  ending : Pos → Result
  play : Pos → Parser Pos := fun p => do
    match (moves p)[← Parser.number]? with
    | some q => pure q
    | none => Parser.reject "the move is illegal"
  finish : Pos → Bool := fun p =>
    (moves p).any fun q => lists q && (moves q).isEmpty && scoring.endValue (ending q) = 0
  same : Pos → Parser Pos := fun _ => Parser.reject "the game has no symmetries"
  /-- The parts, and the heap. -/
  parts : Pos → List Pos × Nat := fun p => ([p], 0)
  bounds : Pos → Int × Int := fun _ => (-32768, 32767)
  lemma : Statement Pos → Parser (List (Statement Pos)) :=
    fun _ => Parser.reject "the game has no steps of its own"

variable {Pos P : Type}

/-- The statement is true of the position of `G` that its own stands for. -/
def Statement.Holds (t : Statement Pos) (s : Scoring) (G : Game P) (view : Pos → P) : Prop :=
  s.Reaches (G.value s (view t.position)) t.goal ↔ t.won = true

def xorAll (value : Pos → Nat) : List Pos → Nat
  | [] => 0
  | part :: parts => value part ^^^ xorAll value parts

/-- The listed moves are those of `G`, up to value. -/
structure Rules.Lists (R : Rules Pos) (G : Game P) (view : Pos → P) : Prop where
  ends : G.Ends
  ending : ∀ p, G.Over (view p) → R.ending p = G.ending (view p)
  legal : ∀ p, ∀ q ∈ R.moves p,
    ∃ child, G.move (view p) child ∧ G.value R.scoring child = G.value R.scoring (view q)
  complete : ∀ p child, G.move (view p) child →
    bif R.lists p then ∃ q ∈ R.moves p, G.value R.scoring child = G.value R.scoring (view q)
    else True

/-- Every hook is right about `G`, in which `view p` is the position that `p` stands for. -/
structure Rules.Sound (R : Rules Pos) (G : Game P) (view : Pos → P) : Prop
    extends R.Lists G view where
  play : ∀ p, (R.play p).Ensures fun q =>
    ∃ child, G.move (view p) child ∧ G.value R.scoring child = G.value R.scoring (view q)
  finish : R.scoring ≠ .race → ∀ p, R.finish p = true →
    ∃ child, G.move (view p) child ∧ G.value R.scoring child = 0
  same : ∀ p, (R.same p).Ensures fun q => G.value R.scoring (view q) = G.value R.scoring (view p)
  parts : R.scoring = .grundy → ∀ p,
    G.grundy (view p) = xorAll (fun q => G.grundy (view q)) (R.parts p).1 ^^^ (R.parts p).2
  bounds : R.scoring = .race → ∀ p,
    (R.bounds p).1 ≤ G.value .race (view p) ∧ G.value .race (view p) ≤ (R.bounds p).2
  lemma : ∀ t, R.scoring.allows t.goal = true → (R.lemma t).Ensures fun left =>
    (∀ u ∈ left, u.Holds R.scoring G view) → t.Holds R.scoring G view

namespace Rules.Lists
variable {R : Rules Pos} {G : Game P} {view : Pos → P} (h : R.Lists G view)
include h

theorem exists_listed {p : Pos} {child : P} (all : R.lists p = true) (move : G.move (view p) child) :
    ∃ q ∈ R.moves p, G.value R.scoring child = G.value R.scoring (view q) := by
  simpa only [all, cond_true] using h.complete p child move

theorem value_over {p : Pos} (all : R.lists p = true) (none : R.moves p = []) :
    G.value R.scoring (view p) = R.scoring.endValue (R.ending p) := by
  have := h.ends
  have over : G.Over (view p) := fun child move => by simpa [none] using h.exists_listed all move
  rw [Game.value_over over, h.ending p over]

/-- The law of the default `play`. -/
theorem play_by_index (p : Pos) :
    Parser.Ensures (do
      match (R.moves p)[← Parser.number]? with
      | some q => pure q
      | none => Parser.reject "the move is illegal")
    fun q => ∃ child, G.move (view p) child ∧
      G.value R.scoring child = G.value R.scoring (view q) := by
  refine .skip fun index => ?_
  split
  next q e => exact .pure (h.legal p q (List.mem_of_getElem? e))
  next => exact .reject

/-- The law of the default `finish`. -/
theorem finish_by_search (p : Pos)
    (found : ((R.moves p).any fun q =>
      R.lists q && (R.moves q).isEmpty && R.scoring.endValue (R.ending q) = 0) = true) :
    ∃ child, G.move (view p) child ∧ G.value R.scoring child = 0 := by
  simp only [List.any_eq_true, Bool.and_eq_true, List.isEmpty_iff, decide_eq_true_eq] at found
  obtain ⟨q, listed, ⟨all, none⟩, zero⟩ := found
  obtain ⟨child, move, e⟩ := h.legal p q listed
  exact ⟨child, move, by rw [e, h.value_over all none, zero]⟩

end Rules.Lists
