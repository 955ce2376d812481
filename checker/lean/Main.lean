import Soundness

def usage := "\
Usage: perebor-check --unpack FILE | perebor-verified NAME

Checks the unpacked certificate on standard input, and prints its claims under NAME.
Exit code: 0 accepted; 1 rejected; 2 bad usage or unreadable input; 3 not covered."

def run (name : String) (input : ByteArray) : IO UInt32 := do
  let fail : Fault → IO UInt32
    | .rejected reason => do IO.eprintln s!"{name}: REJECTED: {reason}"; return 1
    | .notCovered what => do
      IO.eprintln s!"{name}: not checked: the verified checker does not cover {what}"; return 3
  match (Unpacked.stream fun game => checkers.any (·.covers game)).whole input with
  | .error fault => fail fault
  | .ok (certificate, digest) =>
    match check certificate with
    | .error fault => fail fault
    | .ok () =>
      let rules := digest.elim ""
        (s!", under the rule file that the certificate carries (digest {escaped ·})")
      IO.println s!"{name}: accepted by the verified checker"
      for claim in certificate.claims do IO.println s!"  {claim.words}{rules}"
      return 0

def main : List String → IO UInt32
  | [name] =>
    try run name (← (← IO.getStdin).readBinToEnd)
    catch error => IO.eprintln s!"{name}: {error}"; return 2
  | _ => do IO.eprintln usage; return 2
