import Checker.Inference

/-! # The set of proved statements -/

/-- A statement with its proof, which takes no room when the program runs. -/
structure Table.Entry {Pos : Type} (R : Rules Pos) extends Statement Pos where
  proof : R.Proves toStatement
  hash : UInt64
  /-- The number of the entry before it in its bucket. Entries count from 1, and 0 is none. -/
  previous : Nat

/-- A hash table that is sized in advance. Entries stay in the order of their making, since
freeing them in any other takes as long as checking them. -/
structure Table {Pos : Type} (R : Rules Pos) where
  entries : Array (Table.Entry R)
  /-- The number of the last entry in each bucket. -/
  buckets : Array Nat

namespace Table
variable {Pos : Type} [DecidableEq Pos] {R : Rules Pos}

def withRoom (R : Rules Pos) (entries : Nat) : Table R :=
  ⟨.emptyWithCapacity entries, .replicate (entries + 1) 0⟩

@[inline] def hashOf (R : Rules Pos) (p : Pos) (goal : Int) : UInt64 :=
  mixHash (R.hash p) goal.natAbs.toUInt64

@[inline] def bucket (table : Table R) (hash : UInt64) : Nat :=
  (hash % table.buckets.size.toUInt64).toNat

def findFrom (table : Table R) (p : Pos) (goal : Int) (won : Bool) (hash : UInt64) (number : Nat) :
    Option (PLift (R.Proves ⟨p, goal, won⟩)) :=
  if _ : 0 < number ∧ number ≤ table.entries.size then
    let entry := table.entries[number - 1]
    if h : entry.hash = hash ∧ entry.goal = goal ∧ entry.won = won ∧ entry.position = p then
      some ⟨by rw [← h.2.1, ← h.2.2.1, ← h.2.2.2]; exact entry.proof⟩
    else table.findFrom p goal won hash (min entry.previous (number - 1))
  else none
termination_by number
decreasing_by omega

def find (table : Table R) (p : Pos) (goal : Int) (won : Bool) :
    Option (PLift (R.Proves ⟨p, goal, won⟩)) :=
  let hash := hashOf R p goal
  table.findFrom p goal won hash (table.buckets.getD (table.bucket hash) 0)

def insert (table : Table R) (t : Statement Pos) (proof : R.Proves t) : Table R :=
  let hash := hashOf R t.position t.goal
  let bucket := table.bucket hash
  let ⟨entries, buckets⟩ := table
  let entries := entries.push { toStatement := t, proof, hash, previous := buckets.getD bucket 0 }
  ⟨entries, buckets.setIfInBounds bucket entries.size⟩

end Table
