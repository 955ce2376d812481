/-! # Games, and what it is to win one

Two players move in turn. A position is always seen by the player who is to move in it.
Read `∀` as "for all", `∃` as "for some", `¬` as "not", `∧` as "and" and `→` as "implies". -/

inductive Result where
  | win | loss | draw
  deriving DecidableEq

structure Game (Position : Type) where
  /-- `move p q`: the player to move in `p` may leave `q` to the other. -/
  move : Position → Position → Prop
  /-- The result for a player who has no move. -/
  ending : Position → Result

/-- A player with no move loses, or wins in misère play. -/
def noMove (misere : Bool) : Result := if misere then .win else .loss

namespace Game
variable {Position : Type}

/-- There is no move. -/
def Over (game : Game Position) (p : Position) : Prop := ∀ q, ¬ game.move p q

mutual
/-- The player to move can force a win: the game has ended so, or some move leaves a loss. -/
inductive Won (game : Game Position) : Position → Prop
  | ended {p} : game.Over p → game.ending p = .win → Won game p
  | move {p q} : game.move p q → Lost game q → Won game p

/-- The other player can force a win: the game has ended so, or there are moves and each leaves
a win. -/
inductive Lost (game : Game Position) : Position → Prop
  | moves {p} : (game.Over p → game.ending p = .loss) → (∀ q, game.move p q → Won game q) →
      Lost game p
end

/-- Neither player can force a win. -/
def Drawn (game : Game Position) (p : Position) : Prop := ¬ game.Won p ∧ ¬ game.Lost p

/-- The Grundy value is the least natural number that is not the value after any move. -/
inductive Grundy (game : Game Position) : Position → Nat → Prop
  | least {p n} (value : Position → Nat) :
      (∀ q, game.move p q → Grundy game q (value q)) →
      (∀ q, game.move p q → value q ≠ n) →
      (∀ m, m < n → ∃ q, game.move p q ∧ value q = m) →
      Grundy game p n

end Game
