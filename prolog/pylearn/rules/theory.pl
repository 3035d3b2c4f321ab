:- module(pylearn_rules_theory,
          [ with_theory/5,              % +Module, +Limit, +Clauses, -Theory, :Goal
            theory_proves/2,            % +Theory, +Atom
            within_budget/3,            % +Theory, +Inferences, :Goal
            proving_clauses/5,          % +Module, +Limit, +Clauses, +Atoms, -Numbers
            stand_on/3,                 % +Module, +Background, -Done
            vet_theory/3                % +Module, +Clauses, -Vetted
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(guard, [guarded_goal/4, load_libraries/1, negation/2]).
:- autoload(survey, [background_predicates/2]).

/** <module> Running a theory by plain resolution

A theory is a list of `Head :- Body` clauses for one predicate. Their bodies run from left to right
beside the background, as they do when exported. Recursive calls are tabled, here as there, so they
end on cyclic data. Nothing is shared with the matcher or the masks that guide the search, which
makes this an independent check of it.
*/

:- meta_predicate
    with_theory(+, +, +, -, 0),
    within_budget(+, +, 0).

:- dynamic
    theory_clause/3,                    % Theory, Number, Head
    deadline/2.                         % Theory, Inferences

:- table recursive_call/2.

%!  with_theory(+Module, +Limit:integer, +Clauses:list, -Theory, :Goal) is semidet.
%
%   Run Goal once, while Theory is a handle for Clauses beside the background in Module. A call to
%   a background rule may take Limit inferences.

with_theory(Module, Limit, Clauses, Theory, Goal) :-
    flag(pylearn_rules_theory, Theory, Theory + 1),
    setup_call_cleanup(add_clauses(Clauses, 1, Module-Limit, Theory),
                       once(Goal),
                       forget(Theory)).

add_clauses([], _, _, _).
add_clauses([(Head :- Body)|Clauses], Number, Background, Theory) :-
    resolvent(Body, Head, Background, Theory, Goal),
    assertz((theory_clause(Theory, Number, Head) :- Goal)),
    Next is Number + 1,
    add_clauses(Clauses, Next, Background, Theory).

resolvent((First, Second), Head, Background, Theory, (FirstGoal, SecondGoal)) :-
    !,
    resolvent(First, Head, Background, Theory, FirstGoal),
    resolvent(Second, Head, Background, Theory, SecondGoal).
resolvent(Literal, Head, _, Theory, recursive_call(Theory, Literal)) :-
    same_predicate(Literal, Head),
    !.
resolvent(Literal, _, Module-Limit, _, Goal) :-
    guarded_goal(Module, Limit, Literal, Goal).

same_predicate(Literal, Head) :-
    functor(Literal, Name, Arity),
    functor(Head, Name, Arity).

recursive_call(Theory, Atom) :-
    check_budget(Theory),
    theory_clause(Theory, _, Atom),
    check_budget(Theory).

%!  within_budget(+Theory, +Inferences:integer, :Goal) is semidet.
%
%   Run Goal once. The budget is checked between recursive calls, since a limit that can strike
%   anywhere upsets tabling and autoloading.
%
%   @throws out_of_budget if Theory is still recursing after that many Inferences.

within_budget(Theory, Inferences, Goal) :-
    statistics(inferences, Now),
    Deadline is Now + Inferences,
    setup_call_cleanup(assertz(deadline(Theory, Deadline), Ref), once(Goal), erase(Ref)).

check_budget(Theory) :-
    (   deadline(Theory, Deadline),
        statistics(inferences, Now),
        Now > Deadline
    ->  throw(out_of_budget)
    ;   true
    ).

forget(Theory) :-
    retractall(theory_clause(Theory, _, _)),
    abolish_table_subgoals(recursive_call(Theory, _)).

%!  theory_proves(+Theory, +Atom) is semidet.

theory_proves(Theory, Atom) :-
    once(theory_clause(Theory, _, Atom)).

%!  proving_clauses(+Module, +Limit:integer, +Clauses:list, +Atoms:list, -Numbers:list) is det.
%
%   For each of Atoms, the numbers of the Clauses that prove it, counted from 1.

proving_clauses(Module, Limit, Clauses, Atoms, Numbers) :-
    findall(Module:Body, member((_ :- Body), Clauses), Bodies),
    load_libraries(Bodies),
    length(Clauses, Count),
    with_theory(Module, Limit, Clauses, Theory,
                findall(Proving, (member(Atom, Atoms), proving(Theory, Count, Atom, Proving)),
                        Numbers)).

proving(Theory, Count, Atom, Numbers) :-
    findall(Number, (between(1, Count, Number), once(theory_clause(Theory, Number, Atom))), Numbers).

%!  stand_on(+Module, +Background, -Done) is det.
%
%   Let the clauses in Module call the predicates of the module Background. Done is `true`.

stand_on(Module, Background, true) :-
    add_import_module(Module, Background, start).

%!  vet_theory(+Module, +Clauses:list, -Vetted) is det.
%
%   Make sure that Clauses, which may come from a file, define a predicate of their own and call
%   only that, the background in Module, and built-ins without side effects. Vetted is `true`.
%
%   @error pylearn(input(foreign_call(Predicate))) or pylearn(input(reserved_head(Predicate))).

vet_theory(Module, Clauses, true) :-
    background_predicates(Module, Background),
    forall(member((Head :- Body), Clauses),
           (   vet_head(Head),
               functor(Head, Name, Arity),
               vet_body(Body, [[Name, Arity]|Background])
           )).

vet_head(Head) :-
    functor(Head, Name, Arity),
    (   (   memberchk(Name, [:-, ?-, -->, =>, :, term_expansion, goal_expansion])
        ;   current_predicate(system:Name/Arity),
            predicate_property(system:Head, iso)
        )
    ->  throw(error(pylearn(input(reserved_head(Name/Arity))), _))
    ;   true
    ).

vet_body(Body, _) :-
    var(Body),
    !,
    throw(error(pylearn(input(foreign_call(call/1))), _)).
vet_body((First, Second), Allowed) :-
    !,
    vet_body(First, Allowed),
    vet_body(Second, Allowed).
vet_body(Negation, Allowed) :-
    negation(Negation, Goal),
    !,
    vet_body(Goal, Allowed).
vet_body(Goal, Allowed) :-
    functor(Goal, Name, Arity),
    (   (   memberchk([Name, Arity], Allowed)
        ;   pure(Name/Arity)
        )
    ->  true
    ;   throw(error(pylearn(input(foreign_call(Name/Arity))), _))
    ).

pure(Predicate) :-
    memberchk(Predicate,
              [ true/0, (=)/2, (\=)/2, (==)/2, (\==)/2, (<)/2, (>)/2, (=<)/2, (>=)/2, (=:=)/2,
                (=\=)/2, (@<)/2, (@>)/2, (@=<)/2, (@>=)/2, (is)/2, dif/2, succ/2, plus/3,
                between/3, atom/1, number/1, integer/1, length/2, member/2, memberchk/2, append/3,
                last/2, nth0/3, nth1/3, reverse/2, select/3, msort/2, sort/2, sum_list/2,
                sumlist/2, max_list/2, min_list/2
              ]).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(foreign_call(Predicate)))) -->
    [ 'the rules call ~q, which the background does not define. Give the right background with \c
       --kb, or define the predicate there (`:- dynamic ~q.` if it has no facts).'-
      [Predicate, Predicate]
    ].
prolog:error_message(pylearn(input(reserved_head(Predicate)))) -->
    [ 'Prolog reserves ~q, so rules cannot define it. Rename the predicate.'-[Predicate] ].
