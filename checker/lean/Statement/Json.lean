import Statement.Notation

/-! # JSON, as far as a rule file can use it

That leaves out `true`, `false` and all numbers but 0, 1, 2 and so on. No key may come twice. -/

inductive Json where
  | null
  | number (value : Nat)
  | text (value : String)
  | list (items : List Json)
  | object (fields : List (String × Json))

namespace Json

/-- Takes characters from the front of a text, or fails. -/
abbrev Reader := StateT (List Char) Option

def hex? (digits : List Char) : Option Nat :=
  digits.foldlM (init := 0) fun n digit => do
    return 16 * n + (← "0123456789abcdef".toList.idxOf? digit.toLower)

def escapes : List (Char × Char) :=
  [('"', '"'), ('\\', '\\'), ('/', '/'), ('b', '\x08'), ('f', '\x0c'), ('n', '\n'), ('r', '\r'),
    ('t', '\t')]

/-- The rest of a string, of which `read` has been read. -/
def string (read : String) : List Char → Option (String × List Char)
  | [] => none
  | '"' :: rest => some (read, rest)
  | '\\' :: 'u' :: a :: b :: c :: d :: rest => do
    let code ← hex? [a, b, c, d]
    if code.isValidChar then string (read.push (.ofNat code)) rest else
    -- A character above U+FFFF is written as two halves.
    let '\\' :: 'u' :: a :: b :: c :: d :: rest := rest | none
    let low ← hex? [a, b, c, d]
    guard (code < 0xDC00 ∧ 0xDC00 ≤ low ∧ low < 0xE000)
    string (read.push (.ofNat (0x10000 + (code - 0xD800) * 0x400 + (low - 0xDC00)))) rest
  | '\\' :: mark :: rest => do string (read.push (← escapes.lookup mark)) rest
  | mark :: rest => if mark < ' ' then none else string (read.push mark) rest

/-- Passes over any white space, and then over `word` if that comes next. -/
def sees (word : List Char) : Reader Bool := modifyGet fun text =>
  let text := text.dropWhile Char.isWhitespace
  if word.isPrefixOf text then (true, text.drop word.length) else (false, text)

def expect (mark : Char) : Reader Unit := do guard (← sees [mark])

/-- Items with commas between them, up to the closing bracket. -/
def items {α : Type} (item : Reader α) (close : Char) : Reader (List α) := do
  let mut read := #[]
  for _ in ← get do -- There are fewer items than characters.
    if ← sees [close] then return read.toList
    unless read.isEmpty do expect ','
    read := read.push (← item)
  failure

/-- The number is how deep values may nest. -/
def value : Nat → Reader Json
  | 0 => failure
  | depth + 1 => do
    if ← sees ['"'] then return .text (← string "")
    if ← sees ['['] then return .list (← items (value depth) ']')
    if ← sees ['{'] then
      let field : Reader (String × Json) := do
        expect '"'; let key ← string ""; expect ':'; return (key, ← value depth)
      let fields ← items field '}'
      -- No object of a rule file has more than 7 keys.
      guard (fields.length ≤ 7 ∧ (fields.map (·.1)).Nodup)
      return .object fields
    if ← sees "null".toList then return .null
    return .number (← number? (← modifyGet (·.span Char.isDigit)))

def parse? (text : String) : Option Json := do
  let (json, rest) ← value 8 text.toList
  if rest.all Char.isWhitespace then some json else none

def number? : Json → Option Nat
  | .number value => some value
  | _ => none

def text? : Json → Option String
  | .text value => some value
  | _ => none

def list? {α : Type} (item? : Json → Option α) : Json → Option (List α)
  | .list items => items.mapM item?
  | _ => none

/-- The value of each key in an object that has no keys but these. One left out is `null`. -/
def object? (keys : List String) : Json → Option (String → Json)
  | .object fields =>
    if fields.all (·.1 ∈ keys) then some fun key => (fields.lookup key).getD .null else none
  | _ => none

/-- A value that may be `null`. -/
def optional? {α : Type} (value? : Json → Option α) : Json → Option (Option α)
  | .null => some none
  | json => (value? json).map some

end Json
