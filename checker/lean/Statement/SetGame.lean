import Statement.Game

/-! # Set games: the rules that a board of a rule file gives

`a ⊆ b` says that all of `a` is in `b`. `∀ t ∈ m.turn` reads "if the move has a turn `t`". -/

namespace SetGame

/-- A cell's place in the board's `cells`, from 0. -/
abbrev Cell := Nat

inductive Player where
  | first | second
  deriving DecidableEq

structure Move where
  (take block : List Cell)
  turn : Option Nat
  player : Option Player
  after : Option (List Cell)

structure Board where
  moves : List Move
  (keepFree ownToWin ownToLose : List (List Cell))
  noMoveDraws : Bool

/-- "I" am the player to move. A cell that is neither free nor owned is blocked. -/
structure Position where
  (free mine theirs myPrevious theirPrevious : List Cell)
  /-- The number of the move to be made, from 1. -/
  turn : Nat

def mover (turn : Nat) : Player := if turn % 2 = 1 then .first else .second

def Position.play (p : Position) (m : Move) : Position where
  free := p.free.filter fun cell => cell ∉ m.take ∧ cell ∉ m.block
  mine := p.theirs
  theirs := p.mine ++ m.take
  myPrevious := p.theirPrevious
  theirPrevious := m.take
  turn := p.turn + 1

/-- My result, if the player who has just moved owns all of a set that ends the game. -/
def Board.ended (board : Board) (p : Position) : Option Result :=
  if ∃ set ∈ board.ownToLose, set ⊆ p.theirs then some .win
  else if ∃ set ∈ board.ownToWin, set ⊆ p.theirs then some .loss
  else none

def Board.Legal (board : Board) (p : Position) (m : Move) : Prop :=
  board.ended p = none ∧ m.take ⊆ p.free ∧
    (∀ turn ∈ m.turn, turn = p.turn) ∧ (∀ player ∈ m.player, player = mover p.turn) ∧
    (∀ after ∈ m.after, ∃ cell ∈ after, cell ∈ p.myPrevious) ∧
    ∀ set ∈ board.keepFree, ∃ cell ∈ set, cell ∈ (p.play m).free

def game (board : Board) (misere : Bool) : Game Position where
  move p q := ∃ m ∈ board.moves, board.Legal p m ∧ q = p.play m
  ending p := (board.ended p).getD (if board.noMoveDraws then .draw else noMove misere)

end SetGame
