:- module(pylearn_proofs_instrument,
          [ instrumented//5,            % +Body, +Module, +Cut, +Depth, -Run
            recording_goal/3            % +Goal, ?Proof, -Recording
          ]).
:- use_module(library(lists), [append/3]).
:- use_module(control, [goal_form/3, has_cut/1, has_variable_goal/1]).

/** <module> Rewriting a body so that it builds its proof

The new code keeps the body's control constructs, so Prolog itself runs them, and their answers
and order cannot differ. A proof has the shape of the body that it proves:

  | `true`                      | of `true`, a cut or the head of a `=>` clause             |
  | `(Proof1, Proof2)`          | of a conjunction                                          |
  | `left(Proof)`, `right(...)` | of a disjunction                                          |
  | `then(IfProof, Proof)`      | of an if-then-else whose condition held                   |
  | `else(If, Proof)`           | of one whose condition failed                             |
  | `not(Goal)`                 | of a negation                                             |
  | `caught(Ball, Proof)`       | of a catch/3 that recovered                               |
  | `builtin(Goal)`             | of a built-in or library predicate                        |
  | `clause(Goal, Ref, Proof)`  | of a goal resolved with clause Ref, whose body has Proof  |
  | `tabled(Goal, Answer)`      | of an answer from a table, which table_proof/2 opens      |
*/

%!  instrumented(+Body, +Module, +Cut, +Depth, -Run)// is det.
%
%   Run is `Code-Proof`: calling Code in Module runs Body and completes Proof. Cut is the goal that
%   stands for `!`. Depth is `any` or a bound of record.pl. A bound never reaches a goal that
%   Prolog commits to, because there a failure for lack of depth would select a wrong branch.
%   The list holds the goals, as `Module:Goal`, whose recording predicates Code calls.

instrumented(Body, Module, Cut, Depth, Run) -->
    { goal_form(Module, Body, Form) },
    form(Form, Body, at(Module, Cut, Depth), Run).

part(Body, at(Module, Cut, Depth), Run) -->
    instrumented(Body, Module, Cut, Depth, Run).

form(true, _, _, true-true) --> [].
form(cut, _, at(_, Cut, _), Cut-true) --> [].
form(match(Tests), _, _, Tests-true) --> [].
form(not(Goal), _, _, (\+ Goal)-not(Goal)) --> [].
form(and(A, B), _, at(Module, Cut, Depth), (CodeA, CodeB)-(ProofA, ProofB)) -->
    { has_cut(B) -> DepthA = any ; DepthA = Depth },
    instrumented(A, Module, Cut, DepthA, CodeA-ProofA),
    instrumented(B, Module, Cut, Depth, CodeB-ProofB).
form(or(A, B), _, At, (CodeA, Proof = left(ProofA) ; CodeB, Proof = right(ProofB))-Proof) -->
    part(A, At, CodeA-ProofA),
    part(B, At, CodeB-ProofB).
form(if(Arrow, If, Then, Else), _, At, (Taken ; ElseCode, Proof = else(If, ElseProof))-Proof) -->
    { At = at(Module, _, _) },
    instrumented(If, Module, !, any, IfCode-IfProof),
    part(Then, At, ThenCode-ThenProof),
    part(Else, At, ElseCode-ElseProof),
    { Taken =.. [Arrow, IfCode, (ThenCode, Proof = then(IfProof, ThenProof))] }.
form(in(Module, Goal), _, at(_, Cut, Depth), (Module:Code)-Proof) -->
    instrumented(Goal, Module, Cut, Depth, Code-Proof).
form(catch(Goal, Ball, Recovery), _, at(Module, _, Depth), catch(Try, Ball, Recover)-Proof) -->
    instrumented(call(Goal), Module, !, any, Code-GoalProof),
    instrumented(call(Recovery), Module, !, Depth, RecoveryCode-RecoveryProof),
    { Try = (Code, Proof = GoalProof),
      Recover = (RecoveryCode, Proof = caught(Ball, RecoveryProof))
    }.
form(call(Goal), Call, At, Run) -->
    (   { \+ functor(Call, call, _) ; has_variable_goal(Goal) }
    ->  form(unknown, Call, At, Run)
    ;   { At = at(Module, _, Depth) },
        instrumented(Goal, Module, !, Depth, Code-Proof),
        { has_cut(Goal) -> Run = call(Code)-Proof ; Run = Code-Proof }
    ).
form(unknown, Call, at(Module, _, Depth), Code-Proof) -->
    { Code = pylearn_proofs_record:solve_call(Module, Call, Depth, Proof) }.
form(goal, Goal, at(Module, _, Depth), Code-Proof) -->
    (   { \+ callable(Goal) ; is_built_in(Module:Goal) }
    ->  { Code-Proof = Goal-builtin(Goal) }
    ;   { Depth == any }
    ->  { recording_goal(Goal, Proof, Code) },
        [Module:Goal]
    ;   { Code = pylearn_proofs_record:solve_within(Depth, Module:Goal, Proof) }
    ).

is_built_in(Goal) :-
    predicate_property(Goal, built_in).

%!  recording_goal(+Goal, ?Proof, -Recording) is det.
%
%   Recording calls the copy of Goal's predicate that has Proof as one more argument.

recording_goal(Goal, Proof, Recording) :-
    Goal =.. [Name|Arguments],
    atom_concat('$proof ', Name, RecordingName),
    append(Arguments, [Proof], Extended),
    Recording =.. [RecordingName|Extended].
