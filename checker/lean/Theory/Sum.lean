import Theory.Value

/-! # The Sprague-Grundy theorem -/

theorem Nat.xor_xor_cancel (a b : Nat) : a ^^^ b ^^^ b = a := by
  rw [Nat.xor_assoc, Nat.xor_self, Nat.xor_zero]

theorem Nat.xor_eq_iff {a b c : Nat} : a ^^^ b = c ↔ a = c ^^^ b :=
  ⟨fun h => by rw [← h, xor_xor_cancel], fun h => by rw [h, xor_xor_cancel]⟩

theorem Nat.lt_xor_cases {m a b : Nat} (h : m < a ^^^ b) : m ^^^ b < a ∨ m ^^^ a < b := by
  induction n : a ^^^ b using Nat.strongRecOn generalizing m a b with
  | _ k ih =>
    have hab := @Nat.xor_div_two a b
    have hmb := @Nat.xor_div_two m b
    have hma := @Nat.xor_div_two m a
    by_cases high : m / 2 < a / 2 ^^^ b / 2
    · have := ih _ (by omega) high rfl
      omega
    · have e : m / 2 = a / 2 ^^^ b / 2 := by omega
      rw [e, xor_xor_cancel] at hmb
      rw [e, Nat.xor_comm (a / 2), xor_xor_cancel] at hma
      have := @Nat.xor_mod_two_eq_one a b
      have := @Nat.xor_mod_two_eq_one m b
      have := @Nat.xor_mod_two_eq_one m a
      clear ih
      omega

namespace Game
variable {P A B : Type} {G : Game P} {GA : Game A} {GB : Game B} [G.Ends] [GA.Ends] [GB.Ends]

/-- `Splits p a b` says that `p` plays as `a` and `b` side by side: each move is one in exactly
one of them. The three games may be the same. -/
theorem grundy_of_splits (Splits : P → A → B → Prop)
    (forth : ∀ p a b p', Splits p a b → G.move p p' →
      (∃ a', GA.move a a' ∧ Splits p' a' b) ∨ ∃ b', GB.move b b' ∧ Splits p' a b')
    (left : ∀ p a b a', Splits p a b → GA.move a a' → ∃ p', G.move p p' ∧ Splits p' a' b)
    (right : ∀ p a b b', Splits p a b → GB.move b b' → ∃ p', G.move p p' ∧ Splits p' a b')
    {p : P} {a : A} {b : B} (h : Splits p a b) : G.grundy p = GA.grundy a ^^^ GB.grundy b := by
  induction p using G.induction generalizing a b with
  | step p ih =>
    refine grundy_eq (fun p' move e => ?_) fun m below => ?_
    · obtain ⟨a', inner, h'⟩ | ⟨b', inner, h'⟩ := forth p a b p' h move
      · rw [ih p' move h', Nat.xor_eq_iff, Nat.xor_xor_cancel] at e
        exact grundy_ne inner e
      · rw [ih p' move h', Nat.xor_comm, Nat.xor_comm (GA.grundy a), Nat.xor_eq_iff,
          Nat.xor_xor_cancel] at e
        exact grundy_ne inner e
    · rcases Nat.lt_xor_cases below with less | less
      · obtain ⟨a', inner, e⟩ := exists_grundy less
        obtain ⟨p', move, h'⟩ := left p a b a' h inner
        exact ⟨p', move, by rw [ih p' move h', e, Nat.xor_xor_cancel]⟩
      · obtain ⟨b', inner, e⟩ := exists_grundy less
        obtain ⟨p', move, h'⟩ := right p a b b' h inner
        exact ⟨p', move, by rw [ih p' move h', e, Nat.xor_comm, Nat.xor_xor_cancel]⟩

/-- The disjunctive sum. -/
def sum (GA : Game A) (GB : Game B) : Game (A × B) where
  move p q := GA.move p.1 q.1 ∧ q.2 = p.2 ∨ GB.move p.2 q.2 ∧ q.1 = p.1
  ending _ := .loss

instance [left : GA.Ends] [right : GB.Ends] : (GA.sum GB).Ends := by
  obtain ⟨f, hf⟩ := left.rank
  obtain ⟨g, hg⟩ := right.rank
  refine ⟨fun p => f p.1 + g p.2, fun p q move => ?_⟩
  obtain ⟨h, e⟩ | ⟨h, e⟩ := move
  · have := hf _ _ h; simp only [e]; omega
  · have := hg _ _ h; simp only [e]; omega

theorem grundy_sum (a : A) (b : B) : (GA.sum GB).grundy (a, b) = GA.grundy a ^^^ GB.grundy b :=
  grundy_of_splits (G := GA.sum GB) (fun p a b => p.1 = a ∧ p.2 = b)
    (by rintro p _ _ q ⟨rfl, rfl⟩ (⟨h, e⟩ | ⟨h, e⟩)
        · exact .inl ⟨_, h, rfl, e⟩
        · exact .inr ⟨_, h, e, rfl⟩)
    (by rintro p _ _ a ⟨rfl, rfl⟩ h; exact ⟨(a, p.2), .inl ⟨h, rfl⟩, rfl, rfl⟩)
    (by rintro p _ _ b ⟨rfl, rfl⟩ h; exact ⟨(p.1, b), .inr ⟨h, rfl⟩, rfl, rfl⟩) ⟨rfl, rfl⟩

/-- A position that lasts exactly `n` more moves, whatever is played, has the parity of `n`. -/
theorem grundy_of_length (Lasts : P → Nat → Prop)
    (falls : ∀ p q n, Lasts p n → G.move p q → 0 < n ∧ Lasts q (n - 1))
    (goes_on : ∀ p n, Lasts p (n + 1) → ∃ q, G.move p q)
    {p : P} {n : Nat} (h : Lasts p n) : G.grundy p = n % 2 := by
  induction p using G.induction generalizing n with
  | step p ih =>
    refine grundy_eq (fun q move => ?_) fun m below => ?_
    · have ⟨_, h'⟩ := falls p q n h move
      have := ih q move h'
      omega
    · obtain ⟨q, move⟩ := goes_on p (n - 1) (by rwa [show n - 1 + 1 = n by omega])
      have := ih q move (falls p q n h move).2
      exact ⟨q, move, by omega⟩

end Game
