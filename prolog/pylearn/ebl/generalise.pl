:- module(pylearn_ebl_generalise,
          [ general_goal/3,             % +Module, +Example, -Goal
            general_proof/4,            % +Goal, +Proof, +Criterion, -Path
            path_literals/2,            % +Path, -Literals
            settled/1                   % @Goal
          ]).
:- use_module(library(apply), [convlist/3, foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../proofs/control', [goal_form/3, has_variable_goal/1]).
:- use_module('../proofs/program', [most_general/2]).
:- use_module('../proofs/record', [table_proof/2]).
:- use_module(builtins, [collected_result/2]).
:- use_module(criterion, [keeps_choices/1, unfoldable/3]).
:- use_module(paths, [committed/4, first_answer/2, resolvent/4, seen_from/3]).
:- use_module(traits, [is_recursive/1]).

/** <module> Generalising a proof

The most general goal is resolved with the clauses that proved the example, down to operational
goals. Nothing is unified on the way. The result is a _path_, which lists in Prolog's order all
that must succeed for Prolog to take the same route:

  - `unfolded(Depth, Goal, Ref, Clause)`: Goal, qualified with its home module, uses clause Ref
  - `entry(Literal)`: a head unifies, or an earlier clause does not reach its cut
  - `leaf(Depth, Literal)`: a goal of a body that stays in the rule

So a path is a sound rule as it stands. bindings.pl then solves its unifications.
*/

max_tabled(1000).                       % answers unfolded; as a tree, a table can be exponential

%!  general_goal(+Module, +Example, -Goal) is det.
%
%   Goal calls the same predicates as Example, with fresh variables for arguments.

general_goal(Module, Example, Goal) :-
    (   Example = Inner:Plain
    ->  Goal = Inner:General,
        general_goal(Inner, Plain, General)
    ;   Example = (A, B)
    ->  Goal = (GeneralA, GeneralB),
        general_goal(Module, A, GeneralA),
        general_goal(Module, B, GeneralB)
    ;   most_general(Module:Example, _:Goal),
        (   functor(Example, phrase, _),
            goal_form(Module, Example, call(Called)),
            goal_form(Module, Called, goal),
            arg(1, Example, NonTerminal),
            \+ is_list(NonTerminal),
            callable(NonTerminal)
        ->  arg(1, Goal, General),
            most_general(Module:NonTerminal, _:General)
        ;   true
        )
    ).

%!  general_proof(+Goal, +Proof, +Criterion, -Path:list) is det.
%
%   Proof proves an instance of Goal, which is qualified with the module that the rule is for.

general_proof(Top:Goal, Proof, Criterion, Path) :-
    Task = task(Top, Criterion, tabled(0)),
    once(phrase(body(Goal, Proof, at(Top, 0, []), Task), Path)).

%!  path_literals(+Path:list, -Literals:list) is det.

path_literals(Path, Literals) :-
    convlist(literal, Path, Literals).

literal(entry(Literal), Literal).
literal(leaf(_, Literal), Literal).

% at(Module, Depth, Collected) is where a goal stands. Collected holds the variables that findall/3
% and its kin have filled.

body(Body, Proof, At, Task) -->
    { committed(Body, Proof, Fixed, Rest) },
    foldl(leaf(At, Task), Fixed),
    goals(Rest, At, Task).

goals([], _, _) --> [].
goals([Goal-Proof|Goals], at(Module, Depth, Collected), Task) -->
    { goal_form(Module, Goal, Form) },
    (   goal(Form, Goal, Proof, at(Module, Depth, Collected), Task)
    ->  []
    ;   leaf(at(Module, Depth, Collected), Task, Goal)
    ),
    { collected_result(Goal, Result) -> More = [Result|Collected] ; More = Collected },
    goals(Goals, at(Module, Depth, More), Task).

% Fails if the goal must stay whole.
goal(true, _, _, _, _) --> [].
goal(in(Module, Goal), _, Proof, at(_, Depth, Collected), Task) -->
    body(Goal, Proof, at(Module, Depth, Collected), Task).
goal(call(Goal), _, Proof, At, Task) -->
    { settled(Goal) },
    body(Goal, Proof, At, Task).
goal(or(A, B), _, Proof, At, Task) -->
    { follows_choices(Task),
      memberchk(Proof-Branch, [left(BranchProof)-A, right(BranchProof)-B])
    },
    body(Branch, BranchProof, At, Task).
goal(if(Arrow, If, Then, _), _, then(IfProof, ThenProof), At, Task) -->
    { follows_choices(Task) },
    (   { Arrow == (->) }
    ->  { first_answer(If, Goals) },
        foldl(leaf(At, Task), Goals)
    ;   body(If, IfProof, At, Task)
    ),
    body(Then, ThenProof, At, Task).
goal(if(_, If, _, Else), _, else(_, ElseProof), At, Task) -->
    { follows_choices(Task) },
    leaf(At, Task, \+ If),
    body(Else, ElseProof, At, Task).
goal(goal, Goal, Proof, at(Module, Depth, Collected), Task) -->
    { Task = task(_, Criterion, _),
      unfoldable(Criterion, Module:Goal, Home),
      \+ walks_collection(Home:Goal, Collected),
      clause_used(Proof, Task, Ref, BodyProof),
      once(resolvent(Home:Goal, Ref, Entry, (Head :- Body))),
      Deeper is Depth + 1
    },
    [unfolded(Depth, Home:Goal, Ref, (Head :- Body))],
    foldl(entry(Home, Task), Entry),
    body(Body, BodyProof, at(Home, Deeper, Collected), Task).

leaf(at(Module, Depth, _), task(Top, _, _), Goal) -->
    { seen_from(Top, Module:Goal, Literal) },
    [leaf(Depth, Literal)].

entry(Module, task(Top, _, _), Goal) -->
    { seen_from(Top, Module:Goal, Literal) },
    [entry(Literal)].

follows_choices(task(_, Criterion, _)) :-
    \+ keeps_choices(Criterion).

%!  settled(@Goal) is semidet.
%
%   No binding that an example makes can give the called Goal another shape.

settled(Goal) :-
    \+ has_variable_goal(Goal),
    \+ ( sub_term(Part, Goal), subsumes_term(phrase(_, _, _), Part) ).

% Unfolding a recursion over collected answers would fix their number at the example's.
walks_collection(Home:Goal, Collected) :-
    member(Result, Collected),
    compound(Goal),
    arg(_, Goal, Argument),
    Argument == Result,
    is_recursive(Home:Goal).

clause_used(clause(_, Ref, Proof), _, Ref, Proof).
clause_used(tabled(Goal, Answer), task(_, _, Counter), Ref, Proof) :-
    arg(1, Counter, Count),
    max_tabled(Max),
    Count < Max,
    succ(Count, Next),
    nb_setarg(1, Counter, Next),
    table_proof(tabled(Goal, Answer), clause(_, Ref, Proof)).
