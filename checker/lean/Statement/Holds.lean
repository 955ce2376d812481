import Statement.Colouring
import Statement.Circle
import Statement.SetClaim
import Statement.Snake
import Statement.Squares

/-- The claim is true under the rules of the game that it names. -/
def Claim.Holds (claim : Claim) : Prop :=
  if claim.game = "colouring" then Colouring.Holds claim else
  if claim.game = "circle" then Circle.Holds claim else
  if claim.game = "snake" then Snake.Holds claim else
  if claim.game = "squares" then Squares.Holds claim else
  if SetGame.isName claim.game then SetGame.Holds claim else
  False
