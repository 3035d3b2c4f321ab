:- module(pylearn_proofs_steps,
          [ proof_steps/2               % +Proof, -Steps
          ]).
:- use_module(program, [clause_place/2]).
:- use_module(record, [table_proof/2]).

/** <module> A proof as the steps that a reader sees

A step is `step(Depth, Kind, Goal, Place)`, with Place as in clause_place/2. Steps come in
preorder, so those that support a step follow it, one level deeper. Unifications and control
constructs leave no step, except that a condition that failed shows as its negation. Kind is one of:

  | `rule`, `fact` | proved by the clause at Place                              |
  | `builtin`      | a built-in or library predicate                            |
  | `negation`     | Goal is `\+ G`, and G has no proof                         |
  | `caught`       | Goal is the ball that catch/3 caught                       |
  | `repeat`       | a tabled answer that an earlier step proves                |
  | `table`        | a tabled answer that no single clause gave                 |
*/

%!  proof_steps(+Proof, -Steps:list) is det.

proof_steps(Proof, Steps) :-
    trie_new(Opened),
    phrase(steps(Proof, 0, Opened), Steps).

steps(true, _, _) --> [].
steps((A, B), Depth, Opened) -->
    steps(A, Depth, Opened),
    steps(B, Depth, Opened).
steps(left(Proof), Depth, Opened) -->
    steps(Proof, Depth, Opened).
steps(right(Proof), Depth, Opened) -->
    steps(Proof, Depth, Opened).
steps(then(If, Then), Depth, Opened) -->
    steps((If, Then), Depth, Opened).
steps(else(If, Else), Depth, Opened) -->
    steps((not(If), Else), Depth, Opened).
steps(not(Goal), Depth, _) -->
    { Goal = call(Called) -> Negated = Called ; Negated = Goal },
    [step(Depth, negation, \+ Negated, none)].
steps(caught(Ball, Proof), Depth, Opened) -->
    [step(Depth, caught, Ball, none)],
    steps(Proof, Depth, Opened).
steps(builtin(Goal), Depth, _) -->
    (   { Goal = (_ = _) }
    ->  []
    ;   [step(Depth, builtin, Goal, none)]
    ).
steps(clause(Goal, Ref, Proof), Depth, Opened) -->
    { clause_place(Ref, Place),
      ( ( Proof == true ; Proof = builtin(_ = _) ) -> Kind = fact ; Kind = rule ),
      Deeper is Depth + 1
    },
    [step(Depth, Kind, Goal, Place)],
    steps(Proof, Deeper, Opened).
steps(tabled(Goal, answer(Key, Call)), Depth, Opened) -->
    (   { table_proof(tabled(Goal, answer(Key, Call)), Proof) }
    ->  (   { trie_insert(Opened, Key) ; Proof = clause(_, _, true) }
        ->  steps(Proof, Depth, Opened)
        ;   [step(Depth, repeat, Goal, none)]
        )
    ;   [step(Depth, table, Goal, none)]
    ).
