import Theory.Outcome
import Theory.Transfer

/-! # The game of moves and clashes

A position is the list of its moves, each a cell and a number. A move leaves those that do not clash
with it. Rings and structures are both of this kind, so their lemmas are proved here. -/

namespace Circle
variable {α β γ δ : Type} (near : α → α → Prop) (next : β → β → Prop) (misere : Bool)

/-- `near` tells which cells are neighbours, and `next` which numbers. -/
def Clash (m m' : α × β) : Prop := m.1 = m'.1 ∨ m.2 = m'.2 ∨ near m.1 m'.1 ∧ ¬ next m.2 m'.2

open Classical in
noncomputable def left (p : List (α × β)) (m : α × β) := p.filter fun v => ¬ Clash near next m v

def clashGame : Game (List (α × β)) where
  move p q := ∃ m ∈ p, q = left near next p m
  ending _ := noMove misere

noncomputable def worth (p : List (α × β)) : Int :=
  (clashGame near next misere).value (.impartial misere) p

variable {near next misere} {p q : List (α × β)} {m v : α × β}

theorem mem_left : v ∈ left near next p m ↔ v ∈ p ∧ ¬ Clash near next m v := by simp [left]

instance : (clashGame near next misere).Ends :=
  ⟨List.length, by
    rintro p _ ⟨m, mem, rfl⟩
    exact List.length_filter_lt_length_iff_exists.2 ⟨m, mem, by simp [Clash]⟩⟩

theorem worth_map {near' : γ → γ → Prop} {next' : δ → δ → Prop} {q : List (γ × δ)}
    (f : α × β → γ × δ) (image : ∀ w, w ∈ q ↔ ∃ m ∈ p, f m = w)
    (clashes : ∀ m ∈ p, ∀ v ∈ p, Clash near' next' (f m) (f v) ↔ Clash near next m v) :
    worth near next misere p = worth near' next' misere q := by
  let R (p' : List (α × β)) (q' : List (γ × δ)) :=
    (∀ m ∈ p', m ∈ p) ∧ ∀ w, w ∈ q' ↔ ∃ m ∈ p', f m = w
  have step : ∀ p' q' m, R p' q' → m ∈ p' → R (left near next p' m) (left near' next' q' (f m)) := by
    intro p' q' m h mem
    have same := fun v hv => clashes m (h.1 m mem) v (h.1 v hv)
    simp only [R, mem_left, h.2]
    exact ⟨fun v hv => h.1 v hv.1, fun w =>
      ⟨fun ⟨⟨v, hv, e⟩, no⟩ => ⟨v, ⟨hv, by rwa [← same v hv, e]⟩, e⟩,
       fun ⟨v, ⟨hv, no⟩, e⟩ => ⟨⟨v, hv, e⟩, by rwa [← e, same v hv]⟩⟩⟩
  refine Game.value_eq_of_bisimulation R (fun _ _ _ _ => rfl) ?_ ?_ ⟨fun _ => id, image⟩
  · rintro p' q' _ h ⟨m, mem, rfl⟩
    exact ⟨_, ⟨f m, (h.2 _).2 ⟨m, mem, rfl⟩, rfl⟩, step _ _ m h mem⟩
  · rintro p' q' _ h ⟨w, hw, rfl⟩
    obtain ⟨m, mem, rfl⟩ := (h.2 w).1 hw
    exact ⟨_, ⟨m, mem, rfl⟩, step _ _ m h mem⟩

theorem worth_over (none : ∀ m, m ∉ p) :
    worth near next misere p = (Scoring.impartial misere).endValue (noMove misere) :=
  Game.value_over fun _ ⟨m, mem, _⟩ => none m mem

/-- The second player answers each move with its image. -/
theorem worth_of_pairing (f : α × β → α × β)
    (pairs : ∀ m ∈ p, f m ∈ p ∧ f (f m) = m ∧ ¬ Clash near next m (f m))
    (clashes : ∀ m ∈ p, ∀ v ∈ p, Clash near next (f m) (f v) ↔ Clash near next m v) :
    worth near next false p = 0 := by
  refine (Game.lost_iff_value (G := clashGame near next false) (s := .grundy) fun _ _ => rfl).1 <|
    Game.lost_of_answers (fun q => ∀ m ∈ q, m ∈ p ∧ f m ∈ q) (fun _ _ _ => rfl) ?_
      fun m mem => ⟨mem, (pairs m mem).1⟩
  rintro q _ closed ⟨m, mem, rfl⟩
  have ⟨hm, answer⟩ := closed m mem
  have ⟨image, back, apart⟩ := pairs m hm
  refine .inr ⟨_, ⟨f m, mem_left.2 ⟨answer, apart⟩, rfl⟩, fun v => ?_⟩
  simp only [mem_left]
  intro ⟨⟨hv, first⟩, second⟩
  have ⟨hv, kept⟩ := closed v hv
  exact ⟨hv, ⟨kept, by rwa [← clashes _ image v hv, back] at second⟩, by rwa [clashes m hm v hv]⟩

/-- The numbers have no neighbours, fit just these cells, and are more than the cells. -/
structure Surplus (next : β → β → Prop) (p : List (α × β)) (cells : List α) (numbers : List β) :
    Prop where
  distinct : numbers.Nodup
  more : cells.length < numbers.length
  isolated : ∀ y ∈ numbers, ∀ m ∈ p, ¬ next m.2 y ∧ ¬ next y m.2
  fit : ∀ y ∈ numbers, ∀ a, (a, y) ∈ p ↔ a ∈ cells

open Classical in
theorem Surplus.left {cells : List α} {numbers : List β} (h : Surplus next p cells numbers)
    (mem : m ∈ p) : ∃ cells' numbers', Surplus next (left near next p m) cells' numbers' ∧
      ∀ y ∈ numbers, y ≠ m.2 → y ∈ numbers' := by
  refine ⟨cells.filter fun a => m.1 ≠ a ∧ ¬ near m.1 a, numbers.erase m.2,
    ⟨h.distinct.erase _, ?_, fun y hy v hv => h.isolated y (List.mem_of_mem_erase hy) v (mem_left.1 hv).1,
      fun y hy a => ?_⟩, fun y hy ne => (List.mem_erase_of_ne ne).2 hy⟩
  · by_cases used : m.2 ∈ numbers
    · rw [List.length_erase_of_mem used]
      exact Nat.lt_of_lt_of_le
        (List.length_filter_lt_length_iff_exists.2 ⟨m.1, (h.fit _ used _).1 mem, by simp⟩)
        (Nat.le_sub_one_of_lt h.more)
    · rw [List.erase_of_not_mem used]
      exact Nat.lt_of_le_of_lt (List.length_filter_le ..) h.more
  · have ⟨ne, hy⟩ := h.distinct.mem_erase_iff.1 hy
    simp [mem_left, h.fit y hy, Clash, ne.symm, h.isolated y hy m mem]

/-- One such number may be dropped: whenever it is played, another is left to play instead. -/
theorem Surplus.worth_eq {cells : List α} {numbers : List β} {x : β} (h : Surplus next p cells numbers)
    (dropped : x ∈ numbers) (rest : ∀ m, m ∈ q ↔ m ∈ p ∧ m.2 ≠ x) :
    worth near next misere p = worth near next misere q := by
  let R (p q : List (α × β)) := ∃ cells numbers x, Surplus next p cells numbers ∧ x ∈ numbers ∧
    ∀ m, m ∈ q ↔ m ∈ p ∧ m.2 ≠ x
  have copy : ∀ p q m, R p q → m ∈ q → m ∈ p ∧ R (Circle.left near next p m) (Circle.left near next q m) := by
    intro p q m ⟨_, _, x, h, dropped, rest⟩ mem
    have ⟨mem, ne⟩ := (rest m).1 mem
    have ⟨_, _, h', kept⟩ := h.left (near := near) mem
    exact ⟨mem, _, _, x, h', kept x dropped ne.symm, fun v => by
      simp only [mem_left, rest]; exact and_right_comm⟩
  refine Game.value_eq_of_bisimulation R (fun _ _ _ _ => rfl) ?_ ?_ ⟨_, _, x, h, dropped, rest⟩
  · rintro p q _ related ⟨⟨a, z⟩, mem, rfl⟩
    have ⟨cells, numbers, x, h, dropped, rest⟩ := related
    by_cases e : z = x
    · subst e
      have free := (h.fit z dropped a).1 mem
      have ⟨y, hy, ne⟩ : ∃ y ∈ numbers, y ≠ z := by
        have := List.length_pos_of_mem free
        match numbers, h.distinct, h.more with
        | [], _, more | [_], _, more => simp only [List.length] at more; omega
        | y :: y' :: _, distinct, _ =>
          by_cases e : y = z
          · exact ⟨y', by simp, fun e' => by simp [e, e'] at distinct⟩
          · exact ⟨y, by simp, e⟩
      have ⟨_, _, h', kept⟩ := h.left (near := near) mem
      refine ⟨_, ⟨(a, y), (rest _).2 ⟨(h.fit y hy a).2 free, ne⟩, rfl⟩, _, _, y, h', kept y hy ne,
        fun v => ?_⟩
      have := h.isolated y hy v; have := h.isolated z dropped v
      simp only [mem_left, rest, Clash]; grind
    · have mem := (rest _).2 ⟨mem, e⟩
      exact ⟨_, ⟨_, mem, rfl⟩, (copy p q _ related mem).2⟩
  · rintro p q _ related ⟨m, mem, rfl⟩
    exact ⟨_, ⟨m, (copy p q m related mem).1, rfl⟩, (copy p q m related mem).2⟩

end Circle
