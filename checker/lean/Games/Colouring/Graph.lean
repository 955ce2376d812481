import Games.Colouring.Counting
import Theory.Outcome

/-! # Colouring on a graph

The vertices are lines, with no regard to rows and columns. The cell `u`, `v` is the one that two
lines share, or a private one if `u = v`. -/

namespace Colouring

/-- The blank cells that a line shares with none of `lines` are private. So to leave a line out
is to make its cells private to the lines across. -/
structure Graph where
  lines : List Nat
  shared : Nat → Nat → Bool
  blanks : Nat → Nat
  symm : ∀ u v, shared u v = shared v u
  irrefl : ∀ v, shared v v = false

namespace Graph
variable {g : Graph} {u v x y : Nat} {l : List Nat}

def Meets (g : Graph) (u v : Nat) : Prop := u ∈ g.lines ∧ v ∈ g.lines ∧ g.shared u v = true

def degree (g : Graph) (v : Nat) : Nat := g.lines.countP (g.shared v)

/-- The private cells. -/
def own (g : Graph) (v : Nat) : Nat := g.blanks v - g.degree v

def Has (g : Graph) (u v : Nat) : Prop :=
  g.Meets u v ∨ u = v ∧ u ∈ g.lines ∧ g.degree u < g.blanks u

def Legal (g : Graph) (u v : Nat) : Prop := g.Has u v ∧ 2 ≤ g.blanks u ∧ 2 ≤ g.blanks v

def paint (g : Graph) (u v : Nat) : Graph where
  lines := g.lines
  shared x y := g.shared x y && !decide (x = u ∧ y = v ∨ x = v ∧ y = u)
  blanks x := if x = u ∨ x = v then g.blanks x - 1 else g.blanks x
  symm x y := by have := g.symm x y; grind
  irrefl x := by simp [g.irrefl]

def on (g : Graph) (lines : List Nat) : Graph := { g with lines }

def game (misere : Bool) : Game Graph where
  move g h := ∃ u v, g.Legal u v ∧ h = g.paint u v
  ending _ := noMove misere

noncomputable abbrev grundy (g : Graph) : Nat := (game false).grundy g

structure Valid (g : Graph) : Prop where
  nodup : g.lines.Nodup
  le : ∀ v ∈ g.lines, g.degree v ≤ g.blanks v

theorem ext {h : Graph} (lines : g.lines = h.lines) (shared : ∀ u v, g.shared u v = h.shared u v)
    (blanks : ∀ v, g.blanks v = h.blanks v) : g = h := by
  cases g; cases h
  simp only [mk.injEq]
  exact ⟨lines, funext fun u => funext (shared u), funext blanks⟩

theorem lines_paint : (g.paint u v).lines = g.lines := rfl

theorem shared_paint : (g.paint u v).shared x y =
    (g.shared x y && !decide (x = u ∧ y = v ∨ x = v ∧ y = u)) := rfl

theorem blanks_paint :
    (g.paint u v).blanks x = if x = u ∨ x = v then g.blanks x - 1 else g.blanks x := rfl

theorem meets_paint :
    (g.paint u v).Meets x y ↔ g.Meets x y ∧ ¬ (x = u ∧ y = v ∨ x = v ∧ y = u) := by
  simp only [Meets, lines_paint, shared_paint]; grind

theorem paint_comm (g : Graph) (u v : Nat) : g.paint u v = g.paint v u :=
  ext rfl (fun _ _ => by simp only [shared_paint, or_comm])
    fun _ => by simp only [blanks_paint, or_comm]

theorem Meets.symm (h : g.Meets u v) : g.Meets v u := ⟨h.2.1, h.1, g.symm u v ▸ h.2.2⟩

theorem Meets.ne (h : g.Meets u v) : u ≠ v := by
  rintro rfl; simpa [g.irrefl] using h.2.2

theorem Has.symm (h : g.Has u v) : g.Has v u := by
  obtain meets | ⟨rfl, rest⟩ := h
  · exact .inl meets.symm
  · exact .inr ⟨rfl, rest⟩

theorem Has.mem (h : g.Has u v) : u ∈ g.lines := h.elim (·.1) (·.2.1)

theorem Legal.symm (h : g.Legal u v) : g.Legal v u := ⟨h.1.symm, h.2.2, h.2.1⟩

theorem Legal.move {misere : Bool} (h : g.Legal u v) : (game misere).move g (g.paint u v) :=
  ⟨u, v, h, rfl⟩

instance {misere : Bool} : (game misere).Ends := by
  refine ⟨fun g => total g.lines g.blanks, ?_⟩
  rintro g _ ⟨u, v, ⟨has, two, -⟩, rfl⟩
  refine total_lt (fun x => ?_) has.mem ?_ <;> rw [blanks_paint] <;> split <;> omega

theorem degree_paint (nodup : g.lines.Nodup) (h : g.Has u v) (x : Nat) :
    (g.paint u v).degree x + (if u ≠ v ∧ (x = u ∨ x = v) then 1 else 0) = g.degree x := by
  have first {u v : Nat} (meets : g.Meets u v) : (g.paint u v).degree u + 1 = g.degree u :=
    count_pred nodup meets.2.1 meets.2.2 (by simp [shared_paint])
      fun y ne => by simp [shared_paint, ne, meets.ne]
  split
  next on =>
    have meets := h.resolve_right (on.1 ·.1)
    obtain rfl | rfl := on.2
    · exact first meets
    · exact paint_comm .. ▸ first meets.symm
  next off =>
    refine count_congr fun y _ => ?_
    have := g.irrefl x
    rw [shared_paint]; grind

theorem own_paint (nodup : g.lines.Nodup) (h : g.Has u v) (x : Nat) :
    (g.paint u v).own x = if x = u ∧ x = v then g.own x - 1 else g.own x := by
  have := degree_paint nodup h x
  simp only [own, blanks_paint]; grind

theorem Valid.paint (valid : g.Valid) (h : g.Has u v) : (g.paint u v).Valid := by
  refine ⟨valid.nodup, fun x mem => ?_⟩
  have := degree_paint valid.nodup h x
  have := valid.le x mem
  have := h.imp_left Meets.ne
  rw [blanks_paint]; grind

theorem degree_le (nodup : g.lines.Nodup) (all : ∀ u, g.Meets v u → u ∈ l) (mem : v ∈ g.lines) :
    g.degree v ≤ l.length := by
  rw [degree, List.countP_eq_length_filter]
  exact length_le (nodup.filter _) fun u h => all u ⟨mem, List.mem_filter.1 h⟩

theorem le_degree (nodup : l.Nodup) (all : ∀ u ∈ l, u ∈ g.lines ∧ g.shared v u = true) :
    l.length ≤ g.degree v := by
  rw [degree, List.countP_eq_length_filter]
  exact length_le nodup fun u h => List.mem_filter.2 (all u h)

theorem Meets.degree_pos (h : g.Meets v u) : 1 ≤ g.degree v :=
  List.countP_pos_iff.2 ⟨u, h.2⟩

theorem exists_meets (mem : v ∈ g.lines) (h : 1 ≤ g.degree v) : ∃ u, g.Meets v u :=
  (List.countP_pos_iff.1 h).imp fun _ h => ⟨mem, h⟩

namespace Valid

theorem on (valid : g.Valid) (nodup : l.Nodup) (subset : ∀ v ∈ l, v ∈ g.lines) :
    (g.on l).Valid := by
  refine ⟨nodup, fun v mem => Nat.le_trans ?_ (valid.le v (subset v mem))⟩
  rw [degree, List.countP_eq_length_filter]
  exact le_degree (nodup.filter _) fun u h => (List.mem_filter.1 h).imp_left (subset u)

theorem one_le (valid : g.Valid) (h : g.Meets v u) : 1 ≤ g.blanks v :=
  Nat.le_trans h.degree_pos (valid.le v h.1)

theorem two_le (valid : g.Valid) (hx : g.Meets v x) (hy : g.Meets v y) (ne : x ≠ y) :
    2 ≤ g.blanks v :=
  Nat.le_trans (le_degree (l := [x, y]) (by simpa) (by simpa using ⟨hx.2, hy.2⟩)) (valid.le v hx.1)

/-- A line with more blank cells than there are lines in `l` has one outside them. -/
theorem other_cell (valid : g.Valid) (mem : v ∈ g.lines) (l : List Nat)
    (more : l.length < g.blanks v) : g.Has v v ∨ ∃ u, g.Meets u v ∧ u ∉ l := by
  refine Classical.or_iff_not_imp_right.2 fun all => .inr ⟨rfl, mem, Nat.lt_of_le_of_lt ?_ more⟩
  exact degree_le valid.nodup (fun u h => Classical.not_not.1 fun out => all ⟨u, h.symm, out⟩) mem

end Valid

/-- The line holds the only blank cell of another, so it can never fill. -/
def Safe (g : Graph) (v : Nat) : Prop := ∃ stuck, g.Meets v stuck ∧ g.blanks stuck = 1

theorem Safe.paint (safe : g.Safe x) (legal : g.Legal u v) : (g.paint u v).Safe x := by
  obtain ⟨stuck, meets, one⟩ := safe
  have := legal.2
  exact ⟨stuck, meets_paint.2 ⟨meets, by grind⟩, by rw [blanks_paint]; grind⟩

theorem Safe.legal (safe : g.Safe u) (valid : g.Valid) (meets : g.Meets u v)
    (two : 2 ≤ g.blanks v) : g.Legal u v :=
  let ⟨_, stuck, one⟩ := safe
  ⟨.inl meets, valid.two_le meets stuck (by rintro rfl; omega), two⟩

end Graph
end Colouring
