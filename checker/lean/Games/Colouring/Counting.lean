/-! # Sums and counts over lists without repeats -/

namespace Colouring
variable {l m : List Nat} {f g : Nat → Nat} {a : Nat}

def total (l : List Nat) (f : Nat → Nat) : Nat := (l.map f).sum

theorem total_cons : total (a :: l) f = f a + total l f := by simp [total]

theorem total_append : total (l ++ m) f = total l f + total m f := by simp [total]

theorem total_congr (h : ∀ x ∈ l, f x = g x) : total l f = total l g :=
  congrArg List.sum (List.map_congr_left h)

theorem total_const {c : Nat} (h : ∀ x ∈ l, f x = c) : total l f = l.length * c := by
  rw [total_congr h]; simp [total, List.map_const']

theorem total_erase (mem : a ∈ l) (f : Nat → Nat) : total l f = f a + total (l.erase a) f :=
  (((List.perm_cons_erase mem).map f).sum_nat).trans total_cons

theorem total_le (le : ∀ x, f x ≤ g x) : total l f ≤ total l g := by
  induction l with
  | nil => exact Nat.le_refl _
  | cons a l ih => rw [total_cons, total_cons]; exact Nat.add_le_add (le a) ih

theorem total_lt (le : ∀ x, f x ≤ g x) (mem : a ∈ l) (lt : f a < g a) : total l f < total l g := by
  rw [total_erase mem f, total_erase mem g]
  exact Nat.add_lt_add_of_lt_of_le lt (total_le le)

theorem total_pred (nodup : l.Nodup) (mem : a ∈ l) (here : f a + 1 = g a)
    (rest : ∀ x, x ≠ a → f x = g x) : total l f + 1 = total l g := by
  rw [total_erase mem f, total_erase mem g,
    total_congr fun x h => rest x (nodup.mem_erase_iff.1 h).1]
  omega

theorem count_congr {p q : Nat → Bool} (h : ∀ x ∈ l, p x = q x) : l.countP p = l.countP q :=
  List.countP_congr fun x mem => by rw [h x mem]

theorem count_erase (mem : a ∈ l) (p : Nat → Bool) :
    l.countP p = (l.erase a).countP p + if p a then 1 else 0 := by
  rw [(List.perm_cons_erase mem).countP_eq, List.countP_cons]

theorem count_pred {p q : Nat → Bool} (nodup : l.Nodup) (mem : a ∈ l) (old : q a = true)
    (new : p a = false) (rest : ∀ x, x ≠ a → p x = q x) : l.countP p + 1 = l.countP q := by
  rw [count_erase mem p, count_erase mem q,
    count_congr fun x h => rest x (nodup.mem_erase_iff.1 h).1]
  simp [old, new]

theorem length_le (nodup : l.Nodup) (subset : ∀ x ∈ l, x ∈ m) : l.length ≤ m.length := by
  induction l generalizing m with
  | nil => exact Nat.zero_le _
  | cons a l ih =>
    have ⟨new, nodup⟩ := List.nodup_cons.1 nodup
    have ⟨mem, subset⟩ := List.forall_mem_cons.1 subset
    rw [(List.perm_cons_erase mem).length_eq]
    exact Nat.succ_le_succ <| ih nodup fun x h =>
      (List.mem_erase_of_ne fun (e : x = a) => new (e ▸ h)).2 (subset x h)

end Colouring
