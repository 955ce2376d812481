import Games.Colouring.Board

/-! # The listed moves are, up to equal lines, those of every member -/

namespace Colouring.Board
variable {b : Board} {k m u v : Nat} {misere : Bool} {s : Scoring}

def Legal (b : Board) (u v : Nat) : Prop :=
  (b.shared u v = true ∨ u = v ∧ count (b.shared u) b.size < b.blanks u) ∧
    2 ≤ b.blanks u ∧ 2 ≤ b.blanks v

@[inline] instance : Decidable (b.Legal u v) := by unfold Legal; infer_instance

theorem Legal.lt (h : b.Legal u v) : u < b.size ∧ v < b.size :=
  ⟨Layout.lt_size (Nat.lt_of_succ_lt h.2.1), Layout.lt_size (Nat.lt_of_succ_lt h.2.2)⟩

/-- Added columns change no move, unless a row has just one blank cell without them. -/
theorem legal_widened (hu : u < b.size) (hv : v < b.size) :
    (b.Legal u v → (b.widened m).Legal u v) ∧
      ((m = 0 ∨ ∀ r < b.rows, 2 ≤ b.blanks r) → (b.widened m).Legal u v → b.Legal u v) := by
  simp only [Legal, Graph.Legal, Graph.Has, Graph.Meets, mem_widened, shared_old hu hv,
    blanks_old hu, blanks_old hv, degree_old (fun _ => List.mem_range.1) hu, count_eq]
  grind

theorem Legal.widened (h : b.Legal u v) (m : Nat) : (b.widened m).Legal u v :=
  (legal_widened h.lt.1 h.lt.2).1 h

theorem legal_iff : b.Legal u v ↔ b.graph.Legal u v := by
  have plain : b.widened 0 = b.graph := within_zero
  refine ⟨fun h => plain ▸ h.widened 0, fun h => ?_⟩
  exact (legal_widened (List.mem_range.1 h.1.mem) (List.mem_range.1 h.1.symm.mem)).2 (.inl rfl)
    (plain ▸ h)

def painted (b : Board) (u v : Nat) : Layout :=
  { b.toLayout with
    masks := table b.size fun x =>
      if x = u then Mask.diff (b.mask x) (Mask.span v (v + 1))
      else if x = v then Mask.diff (b.mask x) (Mask.span u (u + 1)) else b.mask x
    counts := table b.size fun x => if x = u ∨ x = v then b.blanks x - 1 else b.blanks x }

theorem size_painted : (b.painted u v).size = b.size := size_table ..

theorem shared_painted : (b.painted u v).shared = (b.graph.paint u v).shared := by
  funext x y
  have := b.valid.inside x y
  simp only [Graph.shared_paint, graph, painted, Layout.shared, Mask.has_eq] at this ⊢
  rw [Layout.mask, getD_table]
  simp only [apply_ite (Nat.testBit · y), Mask.testBit_diff, Mask.testBit_span, Nat.zero_testBit]
  grind

theorem blanks_painted : (b.painted u v).blanks = (b.graph.paint u v).blanks := by
  funext x
  have := @Layout.lt_size b.toLayout x
  rw [Layout.blanks, painted, getD_table]
  simp only [Graph.blanks_paint, graph]; grind

structure Move (b : Board) where
  (u v : Nat)
  legal : b.Legal u v

def after (b : Board) (move : b.Move) : Board := by
  refine ⟨b.painted move.u move.v, ?_, ?_, ?_, ?_, size_painted.symm ▸ b.valid.rows_le,
    b.valid.family⟩ <;> simp only [shared_painted, blanks_painted, size_painted]
  · exact Graph.symm _
  · exact Graph.irrefl _
  · exact fun x y h => b.valid.inside x y (Bool.and_eq_true_iff.1 h).1
  · exact fun x lt => (b.valid_graph.paint (legal_iff.1 move.legal).1).le x (List.mem_range.2 lt)

theorem member_after (move : b.Move) :
    (b.after move).member k = (b.member k).paint move.u move.v := by
  have := move.legal.lt; have := move.legal.2; have := b.valid.rows_le
  have rows : (b.painted move.u move.v).rows = b.rows := rfl
  have height : (b.painted move.u move.v).height = b.height := rfl
  change (b.after move).widened (b.added k) = _
  refine Graph.ext ?_ (fun x y => ?_) fun x => ?_ <;>
    simp only [member, widened, within, after, size_painted, shared_painted, blanks_painted, rows,
      height, Graph.paint, graph] <;> grind

theorem move_after (move : b.Move) :
    (Graph.game misere).move (b.member k) ((b.after move).member k) :=
  member_after move ▸ (move.legal.widened _).move

@[inline] def equal (b : Board) (w v : Nat) : Bool :=
  b.mask w = b.mask v ∧ b.blanks w = b.blanks v ∧ (w < b.rows ↔ v < b.rows)

def repeats (b : Board) (v : Nat) : Bool :=
  if b.wide then b.rows < v && b.equal (v - 1) v else 0 < count (b.equal · v) v

def untouched (b : Board) (c : Nat) : Bool :=
  b.rows ≤ c ∧ b.blanks c = b.height ∧ b.mask c = Mask.low b.rows

/-- Two untouched columns give every row two blank cells; checking that is shorter than its
proof. -/
def lists (b : Board) : Bool :=
  b.height = 0 ∨ 2 ≤ count b.untouched b.size ∧ ∀ r < b.rows, 2 ≤ b.blanks r

@[inline] def move? (b : Board) (u v : Nat) : Option b.Move :=
  if legal : b.Legal u v then some ⟨u, v, legal⟩ else none

def moves (b : Board) : List b.Move :=
  if !b.lists then [] else
  let lines := (List.range b.size).filter fun v => 2 ≤ b.blanks v && !b.repeats v
  if b.wide then lines.flatMap fun v => lines.filterMap fun u => if u ≤ v then b.move? u v else none
  else (lines.flatMap fun u => lines.filterMap fun v => if u < v then b.move? u v else none) ++
    lines.filterMap fun v => b.move? v v

theorem mem_moves (lists : b.lists = true) (legal : b.Legal u v) (le : u ≤ v)
    (hu : b.repeats u = false) (hv : b.repeats v = false) : ⟨u, v, legal⟩ ∈ b.moves := by
  have some : b.move? u v = some ⟨u, v, legal⟩ := dif_pos legal
  simp only [moves, lists, Bool.not_true, Bool.false_eq_true, if_false]
  generalize e : List.filter _ _ = lines
  have ⟨hu, hv⟩ : u ∈ lines ∧ v ∈ lines := by simp [← e, hu, hv, legal.lt, legal.2]
  split <;> simp only [List.mem_append, List.mem_flatMap, List.mem_filterMap]
  · exact ⟨v, hv, u, hu, (if_pos le).trans some⟩
  obtain rfl | lt := Nat.eq_or_lt_of_le le
  · exact .inr ⟨u, hu, some⟩
  · exact .inl ⟨u, hu, v, hv, (if_pos lt).trans some⟩

/-- An added column equals an untouched one, and equal lines are equal in every member. -/
theorem listed_line (lists : b.lists = true) (mem : v ∈ (b.member k).lines)
    (first : ¬ (b.member k).Repeats v) : v < b.size ∧ b.repeats v = false := by
  have lt := mem_widened.1 mem
  have old : v < b.size := Nat.lt_of_not_le fun new => by
    obtain plain | ⟨two, -⟩ := of_decide_eq_true lists
    · have := added_eq_zero plain k; omega
    obtain ⟨c, hc, untouched⟩ := count_pos.1 (Nat.lt_of_succ_lt two)
    obtain ⟨column, blanks, mask⟩ := of_decide_eq_true untouched
    refine first ⟨c, by omega, mem_widened.2 (by omega), ?_, fun x _ => ?_⟩
    · rw [member, blanks_old hc, blanks_new ⟨new, lt⟩, if_neg (by omega)]; exact blanks
    · rw [member, shared_new ⟨new, lt⟩]
      simp [within, Layout.shared, mask, Mask.has_eq, Mask.testBit_low]; omega
  refine ⟨old, Bool.eq_false_iff.2 fun repeats => first ?_⟩
  obtain ⟨w, less, equal⟩ : ∃ w < v, b.equal w v = true := by
    rw [Board.repeats] at repeats
    split at repeats
    · have ⟨lt, equal⟩ := Bool.and_eq_true_iff.1 repeats
      exact ⟨v - 1, by simp at lt; omega, equal⟩
    · exact count_pos.1 (of_decide_eq_true repeats)
  obtain ⟨mask, blanks, kind⟩ := of_decide_eq_true equal
  have hw := Nat.lt_trans less old
  refine ⟨w, less, mem_widened.2 (by omega), ?_, fun x _ => ?_⟩
  · simp only [member, blanks_old old, blanks_old hw, blanks, kind]
  · simp [member, within, Layout.shared, mask, kind, Nat.not_le.2 old, Nat.not_le.2 hw]

theorem exists_listed (lists : b.lists = true) (legal : (b.member k).Legal u v) :
    ∃ move ∈ b.moves, (Graph.game misere).value s ((b.member k).paint u v) =
      (Graph.game misere).value s ((b.after move).member k) := by
  obtain ⟨x, y, legal, hx, hy, e⟩ :=
    Graph.exists_first_move (misere := misere) (s := s) (b.valid_member k).nodup legal
  have hx := listed_line lists legal.1.mem hx
  have hy := listed_line lists legal.1.symm.mem hy
  have long := (of_decide_eq_true lists).imp (added_eq_zero · k) (·.2)
  obtain le | le := Nat.le_total x y
  · exact ⟨_, mem_moves lists ((legal_widened hx.1 hy.1).2 long legal) le hx.2 hy.2,
      by rw [e, member_after]⟩
  · exact ⟨_, mem_moves lists ((legal_widened hy.1 hx.1).2 long legal.symm) le hy.2 hx.2,
      by rw [e, member_after, Graph.paint_comm]⟩

def isOver (b : Board) : Bool :=
  let lines := (List.range b.size).filter (2 ≤ b.blanks ·)
  lines.all fun u => lines.all fun v => !decide (b.Legal u v)

theorem over_of_isOver (plain : b.height = 0) (h : b.isOver = true) :
    (Graph.game misere).Over (b.member k) := by
  rw [member_eq plain]
  rintro _ ⟨u, v, legal, -⟩
  have legal := legal_iff.2 legal
  simpa [legal] using List.all_eq_true.1
    (List.all_eq_true.1 h u (by simp [legal.lt, legal.2])) v (by simp [legal.lt, legal.2])

end Colouring.Board
