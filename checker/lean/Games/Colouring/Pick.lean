import Games.Colouring.Board

/-! # Some of a board's lines, in a new order -/

namespace Colouring.Board
variable {b q : Board} {order : List Nat} {rows k : Nat} {wide misere : Bool} {s : Scoring}

/-- No line is listed twice. In a family the first `rows` are rows, and the others columns. -/
def Picks (b : Board) (order : List Nat) (rows : Nat) (wide : Bool) : Prop :=
  order.Nodup ∧ (∀ v ∈ order, v < b.size) ∧ rows ≤ order.length ∧ (b.height = 0 ∨
    wide = true ∧ rows ≤ b.rows ∧ ∀ i < order.length, order.getD i 0 < b.rows ↔ i < rows)

def distinct : List Nat → Bool
  | [] => true
  | v :: rest => rest.all (v != ·) && distinct rest

theorem distinct_iff : distinct order = true ↔ order.Nodup := by
  induction order with
  | nil => simp [distinct]
  | cons v rest ih => simp [distinct, ih, List.forall_mem_ne]

instance : Decidable (b.Picks order rows wide) :=
  have : Decidable order.Nodup := decidable_of_iff _ distinct_iff
  by unfold Picks; infer_instance

theorem map_getD (order : List Nat) : (List.range order.length).map (order.getD · 0) = order :=
  List.ext_getElem (by simp) fun i _ lt => by simp [lt]

theorem getD_mem {i : Nat} (lt : i < order.length) : order.getD i 0 ∈ order := by simp [lt]

/-- A cell that is shared with a line not listed becomes private. -/
def pick (b : Board) (order : List Nat) (rows : Nat) (wide : Bool) (h : b.Picks order rows wide) :
    Board :=
  let old := order.toArray
  ⟨.ofFn wide b.height rows old.size
      (fun i => let mask := b.mask (old.getD i 0); fun j => Mask.has mask (old.getD j 0))
      fun i => b.blanks (old.getD i 0), by
    refine Layout.valid_ofFn (fun _ _ => b.valid.symm ..) (fun _ => b.valid.irrefl _)
      (fun i lt => ?_) h.2.2.1 (by have := b.valid.family; have := h.2.2.2; grind)
    have le : order.countP (b.shared (order.getD i 0)) ≤ b.blanks (order.getD i 0) :=
      (b.valid_graph.on h.1 fun v mem => List.mem_range.2 (h.2.1 v mem)).le _ (getD_mem lt)
    conv at le => lhs; arg 2; rw [← map_getD order]
    simpa [old, Function.comp_def, Layout.shared] using le⟩

theorem value_pick (h : b.Picks order rows wide) :
    (Graph.game misere).value s ((b.pick order rows wide h).member k) =
      (Graph.game misere).value s (b.within (b.added k) order) := by
  have size : (b.pick order rows wide h).size = order.length := Layout.size_ofFn
  have shared (i j) (hi : i < order.length) (hj : j < order.length) :
      (b.pick order rows wide h).shared i j = b.shared (order.getD i 0) (order.getD j 0) := by
    simp only [pick, Layout.shared_ofFn]; simp [hi, hj, Layout.shared]
  have blanks (i) (hi : i < order.length) :
      (b.pick order rows wide h).blanks i = b.blanks (order.getD i 0) := by
    simp only [pick, Layout.blanks_ofFn]; simp [hi]
  have kept : (b.pick order rows wide h).rows = rows := rfl
  have height : (b.pick order rows wide h).height = b.height := rfl
  have added : (b.pick order rows wide h).added k = b.added k := rfl
  generalize b.pick order rows wide h = q at *
  obtain ⟨nodup, inside, le, family⟩ := h
  have kind := family.imp (added_eq_zero · k) (·.2.2)
  rw [member, added]
  generalize b.added k = m at kind
  let f i := if i < order.length then order.getD i 0 else i - order.length + b.size
  have cases {i} (mem : i ∈ (q.widened m).lines) :
      i < q.size ∧ f i < b.size ∧ f i = order.getD i 0 ∧ (m = 0 ∨ (f i < b.rows ↔ i < q.rows)) ∨
      (q.size ≤ i ∧ i < q.size + m) ∧ (b.size ≤ f i ∧ f i < b.size + m) ∧
        f i + q.size = i + b.size := by
    have := mem_widened.1 mem
    simp only [f, size, kept]; split
    next lt => exact .inl ⟨lt, inside _ (getD_mem lt), rfl, kind.imp_right (· i lt)⟩
    next => exact .inr (by omega)
  have new {i j} (hi : q.size ≤ i ∧ i < q.size + m) (hf : b.size ≤ f i ∧ f i < b.size + m)
      (hj : j ∈ (q.widened m).lines) :
      (q.widened m).shared i j = (b.within m order).shared (f i) (f j) := by
    have := cases hj; have := b.valid.rows_le
    rw [shared_new hi, shared_new hf, decide_eq_decide]; omega
  refine Graph.Iso.value (f := f) ⟨⟨nodup_within List.nodup_range fun _ => List.mem_range.1,
    nodup_within nodup inside, fun i hi => ?_, fun i hi j hj e => ?_, fun i hi j hj => ?_,
    fun i hi => ?_⟩, fun w hw => ?_⟩
  · obtain ⟨lt, -, e, -⟩ | ⟨-, new, -⟩ := cases hi
    · exact mem_within.2 (.inl (e ▸ getD_mem (size ▸ lt)))
    · exact mem_within.2 (.inr new)
  · obtain hi | hi := cases hi <;> obtain hj | hj := cases hj
    · exact (List.getD_inj (size ▸ hi.1) (size ▸ hj.1) nodup).1 (hi.2.2.1 ▸ hj.2.2.1 ▸ e)
    all_goals omega
  · obtain ci | ci := cases hi
    · obtain cj | cj := cases hj
      · rw [shared_old ci.1 cj.1, shared_old ci.2.1 cj.2.1, ci.2.2.1, cj.2.2.1]
        exact shared i j (size ▸ ci.1) (size ▸ cj.1)
      · exact (Graph.symm ..).trans ((new cj.1 cj.2.1 hi).trans (Graph.symm ..))
    · exact new ci.1 ci.2.1 hj
  · obtain ⟨lt, old, e, kind⟩ | ci := cases hi
    · rw [blanks_old lt, blanks_old old, blanks i (size ▸ lt), ← e]
      split <;> split <;> omega
    · rw [blanks_new ci.1, blanks_new ci.2.1, height]
  · obtain mem | new := mem_within.1 hw
    · obtain ⟨i, lt, rfl⟩ := List.getElem_of_mem mem
      exact ⟨i, mem_widened.2 (by omega), by simp [f, lt]⟩
    · exact ⟨w - b.size + order.length, mem_widened.2 (by omega),
        (if_neg (by omega)).trans (by omega)⟩

/-- All the lines, in a new order. -/
def reordered? (b : Board) (order : List Nat) (rows : Nat) (wide : Bool) : Option Board :=
  if h : order.length = b.size ∧ b.Picks order rows wide then b.pick order rows wide h.2 else none

theorem value_reordered (h : b.reordered? order rows wide = some q) :
    (Graph.game misere).value s (q.member k) = (Graph.game misere).value s (b.member k) := by
  obtain ⟨⟨length, picks⟩, e⟩ := Option.dite_none_right_eq_some.1 h
  cases e
  have all (v) (lt : v < b.size) : v ∈ order := Classical.byContradiction fun out => by
    have := length_le (m := List.range b.size) (List.nodup_cons.2 ⟨out, picks.1⟩)
      (by simpa [lt] using picks.2.1)
    simp at this; omega
  rw [value_pick]
  refine Graph.value_on (b.valid_member k).nodup (nodup_within picks.1 picks.2.1) fun v => ?_
  exact mem_within.trans <| .trans
    (or_congr_left (Iff.trans ⟨picks.2.1 v, all v⟩ List.mem_range.symm)) mem_within.symm

end Colouring.Board
