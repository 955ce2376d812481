import Games.Squares.Erosion
import Statement.Holds

/-! # The statement says something: its outcomes exist, and exclude each other -/

variable {Position : Type} {game : Game Position} {p : Position}

theorem not_won_and_lost : ¬ (game.Won p ∧ game.Lost p) := fun ⟨won, lost⟩ => won.not_lost lost

theorem one_grundy_value {m n : Nat} (hm : game.Grundy p m) (hn : game.Grundy p n) : m = n :=
  hm.unique hn

theorem some_grundy_value [game.Ends] : ∃ n, game.Grundy p n := ⟨_, game.grundy_spec p⟩

theorem won_or_lost [game.Ends] (noDraw : ∀ p, game.ending p ≠ .draw) :
    game.Won p ∨ game.Lost p := by
  have ⟨won, lost⟩ := game.outcome_iff (s := .winLoss) (fun p _ => noDraw p) p
  have := (game.solves .winLoss p).1
  simp only [won, lost, Scoring.lossValue]; omega

theorem lost_iff_grundy_zero [game.Ends] (normal : ∀ p, game.ending p = .loss) :
    game.Lost p ↔ game.Grundy p 0 := by
  rw [game.lost_iff_value (s := .grundy) fun p _ => normal p, game.value_grundy]
  exact ⟨fun zero => Int.natCast_eq_zero.1 zero ▸ game.grundy_spec p,
    fun zero => by rw [(game.grundy_spec p).unique zero]; rfl⟩

/-! One true claim and one false one, straight from the rules. -/

theorem one_cell_won : (Squares.game false).Won (Squares.opening ⟨1, 1, fun _ _ => '.'⟩ 1) := by
  refine .move ⟨0, 0, by simp [Squares.Position.Fits, Squares.opening], rfl⟩ ⟨fun _ => rfl, ?_⟩
  rintro _ ⟨_, _, ⟨fits, -⟩, -⟩
  simp [Squares.Position.draw, Squares.opening] at fits

theorem one_cell_grid : (Start.size "1x1").grid? = some ⟨1, 1, fun _ _ => '.'⟩ := by rfl

example : Claim.Holds ⟨"squares", .size "1x1", {}, .first⟩ := by
  rw [Claim.Holds, if_pos rfl]
  exact ⟨_, one_cell_grid, one_cell_won⟩

example : ¬ Claim.Holds ⟨"squares", .size "1x1", {}, .second⟩ := by
  rw [Claim.Holds, if_pos rfl]
  rintro ⟨_, grid, lost⟩
  cases one_cell_grid.symm.trans grid
  exact one_cell_won.not_lost lost
