:- module(pylearn_proofs_failure,
          [ failure_steps/2,            % :Goal, -Steps
            without_effects/1           % :Goal
          ]).
:- use_module(library(apply), [exclude/3, foldl/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(control, [conjunction/2, conjuncts/2, goal_form/3, has_cut/1, head_match/2]).
:- use_module(program,
              [ called_from/2, clause_place/2, made_of_facts/1, most_general/2,
                predicate_kind/3, program_clause/3
              ]).

/** <module> Why a goal fails

A goal fails because each of its clauses does. A clause is blamed on the furthest goal that its
body reached, which is explained in turn. The steps are those of steps.pl, with these kinds:

  | `failed`   | a goal with no proof; the steps under it say why                        |
  | `missing`  | a goal that no fact matches                                             |
  | `false`    | a built-in that failed, or a negation whose goal holds                  |
  | `holds`    | an answer that makes such a negation fail, or that leads to a cut       |
  | `clause`   | a clause that was tried, at Place                                       |
  | `cut`      | one that was tried and passed a cut, so that no later clause was        |
  | `mismatch` | a clause whose head, Goal, does not match                               |
  | `again`    | a failed goal that an earlier step explains                             |
  | `more`     | a failed goal past the limit on explanations                            |
*/

:- meta_predicate
    failure_steps(:, -),
    without_effects(0).

% Each goal that is explained runs again. Up to Few always are, and up to Many while that is quick.
explained_goals(20, 500).               % Few, Many
quick_inferences(10_000_000).
max_instances(3).                       % of one blamed goal
max_mismatches(5).                      % of one predicate

%!  without_effects(:Goal) is semidet.
%
%   Call Goal once, discarding its output and undoing its changes to the database.

without_effects(Goal) :-
    with_output_to(string(_), snapshot(Goal)).

%!  failure_steps(:Goal, -Steps:list) is det.
%
%   Steps explain the failure of Goal, which must fail.

failure_steps(Module:Goal, Steps) :-
    trie_new(Goals),
    statistics(inferences, Start),
    without_effects(phrase(body_failure(at(0, explained(Goals, Start)), Module:Goal), Steps)).

body_failure(At, Module:Body) -->
    { attempt(Body, Module, Blamed, _) },
    foldl(goal_failure(At), Blamed).

goal_failure(At, Module:Goal) -->
    { goal_form(Module, Goal, Form) },
    failure(Form, Module:Goal, At).

failure(goal, Module:Goal, At) -->
    { predicate_kind(Module:Goal, Home, Kind),
      \+ memberchk(Kind, [external, undefined])
    },
    !,
    predicate_failure(Home:Goal, Module, At).
failure(not(Goal), Module:Negation, At) -->
    !,
    step(At, false, Negation, none),
    (   { copy_term(Goal, Answer), call(Module:Answer), deeper(At, Below) }
    ->  step(Below, holds, Answer, none)
    ;   []
    ).
failure(Form, Module:_, At) -->
    { alternatives(Form, Module, Bodies) },
    !,
    foldl(body_failure(At), Bodies).
failure(_, _:Goal, At) -->
    step(At, false, Goal, none).

% The bodies that a control construct tried, all of which failed.
alternatives(or(A, B), Module, [Module:A|Others]) :-
    (   has_cut(A),
        attempt(A, Module, _, cut)
    ->  Others = []
    ;   Others = [Module:B]
    ).
alternatives(call(Goal), Module, [Module:Goal]).
alternatives(in(Module, Goal), _, [Module:Goal]).
alternatives(catch(Goal, _, Recovery), Module, [Module:Body]) :-
    catch(( \+ Module:Goal, Body = Goal ), error(_, _), Body = Recovery).
alternatives(if(Arrow, If, Then, Else), Module, Bodies) :-
    (   \+ Module:If
    ->  ( Else == fail -> Bodies = [Module:If] ; Bodies = [Module:If, Module:Else] )
    ;   Arrow == (->)
    ->  Bodies = [Module:(once(If), Then)]
    ;   Bodies = [Module:(call(If), Then)]
    ).

predicate_failure(Home:Goal, Caller, At) -->
    { At = at(_, explained(Explained, Start)),
      copy_term_nat(Home:Goal, Key)
    },
    (   { made_of_facts(Home:Goal) }
    ->  step(At, missing, Goal, none)
    ;   { acyclic_term(Key), trie_lookup(Explained, Key, _) }
    ->  step(At, again, Goal, none)
    ;   { enough_explained(Explained, Start) ; cyclic_term(Key) }
    ->  step(At, more, Goal, none)
    ;   { trie_insert(Explained, Key, true),
          deeper(At, Below),
          called_from(Caller:Goal, Called),
          findall(Ref, program_clause(Home:Called, _, Ref), Matching)
        },
        step(At, failed, Goal, none),
        (   { Matching == [] }
        ->  mismatches(Home:Goal, Below)
        ;   clause_failures(Matching, Home:Called, Below)
        )
    ).

enough_explained(Explained, Start) :-
    trie_property(Explained, value_count(Count)),
    statistics(inferences, Now),
    explained_goals(Few, Many),
    quick_inferences(Quick),
    (   Now - Start < Quick
    ->  Count >= Many
    ;   Count >= Few
    ).

clause_failures([], _, _) --> [].
clause_failures([Ref|Refs], Goal, At) -->
    { copy_term(Goal, Home:Head),
      once(program_clause(Home:Head, Body, Ref)),
      attempt(Body, Home, Blamed, Kind),
      clause_place(Ref, Place),
      deeper(At, Below)
    },
    (   { Blamed = [_:Furthest], head_match(_, Furthest) }
    ->  mismatch(Goal, At, Ref)
    ;   step(At, Kind, Head, Place),
        guard_passed(Kind, Home:Body, Below),
        foldl(goal_failure(Below), Blamed)
    ),
    (   { Kind == cut }
    ->  []
    ;   clause_failures(Refs, Goal, At)
    ).

guard_passed(Kind, Module:Body, At) -->
    (   { Kind == cut,
          copy_term(Body, Copy),
          conjuncts(Copy, Goals),
          append(Guard, [!|_], Goals),
          exclude(head_match(_), Guard, Shown),
          Shown \== []
        }
    ->  { conjunction(Guard, Run),
          ignore(Module:Run),
          conjunction(Shown, Passed)
        },
        step(At, holds, Passed, none)
    ;   []
    ).

mismatches(Goal, At) -->
    { most_general(Goal, General),
      max_mismatches(Max),
      findall(Ref, limit(Max, clause(General, _, Ref)), Refs)
    },
    foldl(mismatch(Goal, At), Refs).

mismatch(Goal, At, Ref) -->
    { most_general(Goal, Home:Head),
      clause(Home:Head, _, Ref),
      clause_place(Ref, Place)
    },
    step(At, mismatch, Head, Place).

step(at(Depth, _), Kind, Goal, Place) -->
    { copy_term_nat(Goal, Shown),
      (   acyclic_term(Shown)
      ->  numbervars(Shown, 0, _, [singletons(true)])
      ;   true
      )
    },
    [step(Depth, Kind, Shown, Place)].

deeper(at(Depth, Explained), at(Deeper, Explained)) :-
    Deeper is Depth + 1.

%!  attempt(+Body, +Module, -Blamed:list, -Kind) is det.
%
%   Run a failing Body. Blamed holds the first calls of the furthest goal that it reached.
%   Kind is `cut` if it committed its clause, and `clause` otherwise.

attempt(Body, Module, Blamed, Kind) :-
    conjuncts(Body, Goals),
    Furthest = furthest(0, []),
    watched(Goals, 1, Module, Furthest, Watched),
    conjunction(Watched, Run),
    (   \+ call(Module:(Run ; true))
    ->  Kind = cut
    ;   Kind = clause
    ),
    arg(2, Furthest, Blamed).

watched([], _, _, _, []).
watched([Goal|Goals], Number, Module, Furthest, [Watch, Goal|Watched]) :-
    Watch = pylearn_proofs_failure:reached(Number, Module:Goal, Furthest),
    Next is Number + 1,
    watched(Goals, Next, Module, Furthest, Watched).

:- public reached/3.

reached(Number, Goal, Furthest) :-
    Furthest = furthest(Best, Calls),
    (   Number > Best
    ->  nb_setarg(1, Furthest, Number),
        nb_setarg(2, Furthest, [Goal])
    ;   Number =:= Best,
        length(Calls, Count),
        max_instances(Max),
        Count < Max,
        \+ ( member(Call, Calls), Call =@= Goal )
    ->  append(Calls, [Goal], More),
        nb_setarg(2, Furthest, More)
    ;   true
    ).
