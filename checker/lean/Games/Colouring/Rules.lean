import Games.Colouring.Bytes
import Games.Colouring.Moves
import Games.Colouring.Pairing
import Games.Colouring.Sums
import Games.Colouring.UsualMembers

/-! # The hooks of colouring, as `docs/lemmas/colouring.md` gives them

They are sound for each `k`, with every family read as its member `k`. -/

open Parser

namespace Colouring

/-- The Grundy value that a lemma gives to every member. -/
abbrev Board.Value (b : Board) := {n // ∀ k, (b.member k).grundy = n}

def Board.usual (b : Board) (R : List Nat) : Parser b.Value := do
  let ⟨usual⟩ ← require (b.Usual R) "the lines at risk are too many, or too short"
  return ⟨_, usual.grundy⟩

def Board.readLemma (b : Board) : Parser b.Value := do
  match ← byte with
  | 0 => b.usual (List.range b.rows)
  | 1 =>
    if b.wide then reject "a wide board goes by its rows"
    else b.usual (List.range' b.rows (b.size - b.rows))
  | 2 =>
    let partners := (← b.readPartners).toArray
    let ⟨plain, paired⟩ ← require (b.height = 0 ∧ b.graph.Paired (partners.getD · 0))
      "the witness does not pair off the lines"
    return ⟨0, fun k => member_eq plain k ▸ paired.grundy List.nodup_range⟩
  | _ => reject "an unknown lemma"

def rules (misere : Bool) : Rules Board where
  scoring := .impartial misere
  read := readBoard misere
  hash := Board.hash
  moves b := b.moves.map b.after
  lists := Board.lists
  ending _ := noMove misere
  play b := do
    match b.moves[← number]? with
    | some move => pure (b.after move)
    | none => reject "the move is illegal"
  finish b := !misere && b.height = 0 && b.moves.any fun move => (b.after move).isOver
  same b := do
    let order ← b.readOrder
    match b.reordered? order.1 order.2 b.wide with
    | some q => pure q
    | none => reject "the order of the lines is not a permutation"
  parts := Board.split
  lemma t :=
    if misere then reject "the lemmas of colouring need normal play" else do
    let value ← t.position.readLemma
    if t.won = false ∧ t.goal = value.1 then pure [] else reject "the lemma gives another value"

theorem rules_sound (misere : Bool) (k : Nat) :
    (rules misere).Sound (Graph.game misere) (Board.member k) where
  ends := inferInstance
  ending _ _ := rfl
  legal _ := List.forall_mem_map.2 fun move _ => ⟨_, Board.move_after move, rfl⟩
  complete := by
    rintro b _ ⟨u, v, legal, rfl⟩
    cases lists : (rules misere).lists b
    · trivial
    · obtain ⟨move, mem, e⟩ := Board.exists_listed lists legal
      exact ⟨_, List.mem_map_of_mem mem, e⟩
  play b := .skip fun _ => by
    split
    next move _ => exact .pure ⟨_, Board.move_after move, rfl⟩
    next => exact .reject
  finish _ b found := by
    simp [rules] at found
    obtain ⟨⟨rfl, plain⟩, move, -, over⟩ := found
    exact ⟨_, Board.move_after move,
      Game.value_over (Board.over_of_isOver (b := b.after move) plain over)⟩
  same b := .skip fun _ => by
    split
    next found => exact .pure (Board.value_reordered found)
    next => exact .reject
  parts grundy b := by
    cases misere
    · exact b.grundy_split k
    · cases grundy
  bounds race := by cases misere <;> cases race
  lemma t _ := by
    cases misere
    · refine Ensures.skip (m := t.position.readLemma) fun value => ?_
      refine Ensures.ite (fun h => Ensures.pure fun _ => ?_) fun _ => Ensures.reject
      simp [Statement.Holds, rules, Scoring.impartial, Scoring.Reaches, h, Game.value_grundy,
        value.2 k]
    · exact .reject

end Colouring
