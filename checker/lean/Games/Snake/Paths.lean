import Games.Snake.Cells

/-! # Paths, and the bound that a cover gives on their length -/

namespace Snake
variable {free free' : Cell → Prop} {head c : Cell} {path : List Cell} {n : Nat}

/-- The head can step through these cells in turn. -/
def Path (free : Cell → Prop) : Cell → List Cell → Prop
  | _, [] => True
  | head, c :: rest => Beside head c ∧ free c ∧ head ∉ c :: rest ∧ Path free c rest

/-- The head can take at most `n` steps. -/
def Limited (free : Cell → Prop) (head : Cell) (n : Nat) : Prop :=
  ∀ path, Path free head path → path.length ≤ n

theorem Path.all_free (h : Path free head path) : ∀ c ∈ path, free c := by
  induction path generalizing head with
  | nil => nofun
  | cons c rest ih => exact List.forall_mem_cons.2 ⟨h.2.1, ih h.2.2.2⟩

theorem Path.nodup (h : Path free' head path) : (head :: path).Nodup := by
  induction path generalizing head with
  | nil => simp
  | cons c rest ih => exact List.nodup_cons.2 ⟨h.2.2.1, ih h.2.2.2⟩

theorem Path.mono {wider : Cell → Prop} (h : Path free' head path) (more : ∀ c, free' c → wider c) :
    Path wider head path := by
  induction path generalizing head with
  | nil => trivial
  | cons c rest ih => exact ⟨h.1, more c h.2.1, h.2.2.1, ih h.2.2.2⟩

theorem Limited.step (h : Limited free head n) (painted : ¬ free head) (beside : Beside head c)
    (open_ : free c) (less : ∀ a, free' a → free a) : 0 < n ∧ Limited free' c (n - 1) := by
  have longer : ∀ path, Path free c path → path.length + 1 ≤ n := fun path rest =>
    h (c :: path) ⟨beside, open_, fun mem => painted
      ((List.forall_mem_cons.2 ⟨open_, rest.all_free⟩) _ mem), rest⟩
  exact ⟨longer [] trivial, fun path rest => Nat.le_sub_one_of_lt (longer path (rest.mono less))⟩

/-- A path alternates the colours of a chessboard. -/
theorem Path.parity (h : Path free' head path) :
    (path.length + head.1 + head.2 + (path.getLastD head).1 + (path.getLastD head).2) % 2 = 0 := by
  induction path generalizing head with
  | nil => simp; omega
  | cons c rest ih =>
    have := ih h.2.2.2; have := h.1
    simp only [List.getLastD_cons, List.length_cons, Beside] at *; omega

/-- A path stays in a set for a while, and then ends or leaves it. -/
theorem Path.split (h : Path free' head path) (inside : Cell → Prop) :
    ∃ first rest, path = first ++ rest ∧ Path inside head first ∧
      Path free' (first.getLastD head) rest ∧ ∀ c ∈ rest.head?, ¬ inside c := by
  induction path generalizing head with
  | nil => exact ⟨[], [], rfl, trivial, trivial, nofun⟩
  | cons c path ih =>
    by_cases stays : inside c
    · obtain ⟨first, rest, rfl, within, beyond, leaves⟩ := ih h.2.2.2
      exact ⟨c :: first, rest, rfl, ⟨h.1, stays, by have := h.2.2.1; grind, within⟩,
        by rwa [List.getLastD_cons], leaves⟩
    · exact ⟨[], _, rfl, trivial, h, by simpa⟩

theorem sum_le_of_subset (weight : Cell → Nat) {cells : List Cell} (distinct : path.Nodup)
    (subset : ∀ c ∈ path, c ∈ cells) : (path.map weight).sum ≤ (cells.map weight).sum := by
  induction path generalizing cells with
  | nil => simp
  | cons c path ih =>
    have ⟨new, distinct⟩ := List.nodup_cons.1 distinct
    have := ih (cells := cells.erase c) distinct fun a mem =>
      (List.mem_erase_of_ne (by rintro rfl; exact new mem)).2 (subset a (.tail _ mem))
    rw [((List.perm_cons_erase (subset c (.head _))).map weight).sum_nat]
    simpa

/-- Twice the steps that a cell can account for. A step belongs to an end that is in the cover, or
else half to each end. A path has one step at its entry and its exit, and two at any other cell. -/
@[inline] def weight (block cover : Rows) (entry exit : Cell) (c : Cell) : Nat :=
  if has cover c then if isAt c entry || isAt c exit then 2 else 4
  else countBeside c fun a => !has cover a && (has block a || isAt a entry)

/-- A bound on the steps within the block from the entry to the exit, or to anywhere if the two are
the same. Any cover gives one. -/
def coverBound (block cover : Rows) (entry exit : Cell) : Nat :=
  (weight block cover entry exit entry + sumCells block (weight block cover entry exit)) / 2

theorem Path.le_coverBound {block : Rows} {entry exit : Cell} (h : Path (has block ·) entry path)
    (ends : exit = entry ∨ exit = path.getLastD entry) (cover : Rows) :
    path.length ≤ coverBound block cover entry exit := by
  let share (a b : Cell) := if has cover a then 2 else if has cover b then 0 else 1
  let w := weight block cover entry exit
  let bare (a : Cell) := !has cover a && (has block a || isAt a entry)
  have isBare : ∀ a, has block a = true ∨ a = entry → has cover a = false → bare a = true := by
    rintro a (h | rfl) <;> simp +contextual [bare, *]
  have one : ∀ a b, Beside a b → has block b = true ∨ b = entry → share a b ≤ w a := by
    intro a b beside hb
    have := fun no => countBeside_pos beside (isBare b hb no)
    change _ ≤ if _ then _ else countBeside a bare
    grind
  have two : ∀ a b c, Beside a b → Beside a c → b ≠ c → has block b = true ∨ b = entry →
      has block c = true → a ≠ entry → a ≠ exit → share a b + share a c ≤ w a := by
    intro a b c first second ne hb hc _ _
    have := fun no => countBeside_pos first (isBare b hb no)
    have := fun no => countBeside_pos second (isBare c (.inl hc) no)
    have := fun x y => two_le_countBeside first second ne (isBare b hb x) (isBare c (.inl hc) y)
    change _ ≤ if _ then _ else countBeside a bare
    simp only [isAt_eq]; grind
  have whole : ∀ a b, 2 ≤ share a b + share b a := by grind
  have tail : ∀ rest a b, Path (has block ·) a (b :: rest) → has block a = true ∨ a = entry →
      entry ∉ b :: rest → exit = entry ∨ exit = rest.getLastD b →
      2 * rest.length + share b a ≤ ((b :: rest).map w).sum := by
    intro rest
    induction rest with
    | nil => intro a b h ha _ _; simpa using one b a h.1.symm ha
    | cons c rest ih =>
      intro a b ⟨beside, hb, new, h⟩ ha left ends
      rw [List.getLastD_cons] at ends
      have later := ih b c h (.inl hb) (fun mem => left (.tail _ mem)) ends
      have notEntry : b ≠ entry := fun e => left (e ▸ .head _)
      have here := two b a c beside.symm h.1 (fun e => new (e ▸ .tail _ (.head _))) ha h.2.1 notEntry
        fun e => ends.elim (e ▸ notEntry) fun last =>
          h.2.2.1 (e ▸ last ▸ List.getLastD_mem_cons)
      have := whole b c
      simp only [List.map_cons, List.sum_cons, List.length_cons] at later ⊢; omega
  have sum := sum_le_of_subset w (List.nodup_cons.1 h.nodup).2 fun c mem => mem_listed.2 (h.all_free c mem)
  rw [coverBound, sumCells_eq]
  change _ ≤ (w entry + ((listed block).map w).sum) / 2
  cases path with
  | nil => simp
  | cons b rest =>
    have := tail rest entry b h (.inr rfl) h.2.2.1 (by rwa [List.getLastD_cons] at ends)
    have := one entry b h.1 (.inl h.2.1)
    have := whole entry b
    simp only [List.length_cons]; omega

end Snake
