/-! # Reading untrusted bytes -/

inductive Fault where
  | rejected (reason : String)
  /-- The format allows it, and this checker cannot judge it. -/
  | notCovered (what : String)

def Fault.at (place : String) : Fault → Fault
  | .rejected reason => .rejected s!"{place}: {reason}"
  | .notCovered what => .notCovered what

/-- Reads from the bytes, at the offset that is its state. -/
abbrev Parser := ReaderT ByteArray (EStateM Fault Nat)

namespace Parser
variable {α β : Type}

@[inline] def reject (reason : String) : Parser α := fun _ i => .error (.rejected reason) i

@[inline] def notCovered (what : String) : Parser α := fun _ i => .error (.notCovered what) i

/-- Goes on only if `c` holds, and gives the proof. -/
@[inline] def require (c : Prop) [Decidable c] (otherwise : String) : Parser (PLift c) :=
  if h : c then pure ⟨h⟩ else reject otherwise

@[inline] def byte : Parser Nat := fun data i =>
  if h : i < data.size then .ok data[i].toNat (i + 1)
  else .error (.rejected "the bytes stop too soon") i

/-- How many bytes are left, which bounds any loop that reads one each time round. -/
@[inline] def remaining : Parser Nat := fun data i => .ok (data.size - i) i

def take (count : Nat) : Parser ByteArray := fun data i =>
  if i + count ≤ data.size then .ok (data.extract i (i + count)) (i + count)
  else .error (.rejected "the bytes stop too soon") i

def numberWithin : Nat → Parser Nat
  | 0 => reject "a number is too long"
  | bytes + 1 => do
    let low ← byte
    if low < 128 then pure low else return low - 128 + 128 * (← numberWithin bytes)

@[inline] def number : Parser Nat := numberWithin 9

@[inline] def below (limit : Nat) : Parser Nat := do
  let n ← number
  if n < limit then pure n else reject "a number is out of range"

def signed : Parser Int := do
  let folded ← below 65536
  return if folded % 2 = 0 then Int.ofNat (folded / 2) else Int.negSucc (folded / 2)

def block : Parser ByteArray := do take (← number)

def text : Parser String := do
  match String.fromUTF8? (← block) with
  | some text => pure text
  | none => reject "text is not UTF-8"

/-- Reads `count` items. -/
@[specialize] def many (item : Parser α) (count : Nat) (read : Array α := #[]) :
    Parser (Array α) :=
  match count with
  | 0 => pure read
  | count + 1 => do many item count (read.push (← item))

/-- The `count` bits from bit `first` on, lowest first. `count` is at most 56. -/
def bitsAt (data : ByteArray) (first count : Nat) : Nat :=
  let rec word : Nat → UInt64 → UInt64
    | 0, high => high
    | n + 1, high => word n (high <<< 8 ||| (data.get! (first / 8 + n)).toUInt64)
  let bits := word ((first % 8 + count + 7) / 8) 0 >>> (first % 8).toUInt64
  (bits &&& ((1 <<< count.toUInt64) - 1)).toNat

/-- The bytes that hold `count` bits, of which zeros must fill the last. See `bitsAt`. -/
def packed (count : Nat) : Parser ByteArray := do
  let data ← take ((count + 7) / 8)
  if bitsAt data count (8 * data.size - count) = 0 then pure data else reject "a padding bit is set"

/-- Reads all of `data`. -/
@[inline] def whole (m : Parser α) (data : ByteArray) : Except Fault α :=
  match m data 0 with
  | .ok a i => if i = data.size then .ok a else .error (.rejected "bytes are left over")
  | .error fault _ => .error fault

/-- Whatever `m` returns has the property, whatever the bytes. -/
def Ensures (m : Parser α) (Q : α → Prop) : Prop := ∀ data i a j, m data i = .ok a j → Q a

/-- The result, with all that is known of it. -/
@[inline] def attach (m : Parser α) : Parser {a // ∀ Q, m.Ensures Q → Q a} := fun data i =>
  match h : m data i with
  | .ok a j => .ok ⟨a, fun _ ensures => ensures data i a j h⟩ j
  | .error fault j => .error fault j

namespace Ensures
variable {m : Parser α} {f : α → Parser β} {Q Q' : α → Prop} {R : β → Prop}

theorem pure {a : α} (h : Q a) : Ensures (Pure.pure a) Q := by
  intro _ _ _ _ e; cases e; exact h

theorem reject {reason : String} : Ensures (Parser.reject reason) Q := nofun

theorem notCovered {what : String} : Ensures (Parser.notCovered what) Q := nofun

theorem bind (first : m.Ensures Q) (rest : ∀ a, Q a → (f a).Ensures R) : (m >>= f).Ensures R := by
  intro data i b j e
  change EStateM.bind (m data) (fun a => f a data) i = _ at e
  unfold EStateM.bind at e
  split at e
  next a k h => exact rest a (first _ _ _ _ h) _ _ _ _ e
  next => cases e

/-- For a read of which nothing need be known. -/
theorem skip (rest : ∀ a, (f a).Ensures R) : (m >>= f).Ensures R :=
  bind (Q := fun _ => True) (fun _ _ _ _ _ => trivial) fun a _ => rest a

theorem mono (h : m.Ensures Q) (weaker : ∀ a, Q a → Q' a) : m.Ensures Q' :=
  fun _ _ a _ e => weaker a (h _ _ _ _ e)

theorem ite {c : Prop} [Decidable c] {other : Parser α} (yes : c → m.Ensures Q)
    (no : ¬ c → other.Ensures Q) : (if c then m else other).Ensures Q := by
  split
  next h => exact yes h
  next h => exact no h

theorem below {limit : Nat} : (Parser.below limit).Ensures (· < limit) :=
  skip fun _ => ite (fun h => pure h) fun _ => reject

end Ensures
end Parser
