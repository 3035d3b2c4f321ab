:- module(pylearn_ebl_criterion,
          [ criterion/3,                % +Module, +Listed, -Criterion
            unfoldable/3,               % +Criterion, +Goal, -Home
            with_views/3,               % +Goal, +Criterion0, -Criterion
            with_choices_kept/3,        % +Goal, +Criterion0, -Criterion
            keeps_choices/1             % +Criterion
          ]).
:- use_module(library(apply), [include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../proofs/program',
              [made_of_facts/1, moded_answer/3, predicate_kind/3, program_clause/3]).
:- use_module(traits, [called_predicate/2, has_trait/2, reached_predicates/2]).

/** <module> The operationality criterion: where unfolding stops

A criterion is `criterion(Operational, Choices)`. Operational is `facts`, for the predicates made
only of facts, or a list of `Module:Name/Arity`. Choices is `follow` if a rule may follow one branch
and leave out the others, and `keep` if not.
*/

%!  criterion(+Module, +Listed, -Criterion) is det.
%
%   Listed holds predicate indicators, or is `default`: the operational/1 facts of Module if it has
%   any, and otherwise the predicates made only of facts. A listed predicate that is not defined is
%   declared dynamic, so it has no facts yet.

criterion(Module, Listed, criterion(Operational, follow)) :-
    (   Listed \== default
    ->  maplist(operational_predicate(Module), Listed, Operational)
    ;   current_predicate(Module:operational/1),
        findall(Indicator, Module:operational(Indicator), [First|Others])
    ->  maplist(operational_predicate(Module), [First|Others], Operational)
    ;   Operational = facts
    ).

operational_predicate(Context, Indicator, Home:Name/Arity) :-
    (   indicator(Context, Indicator, Module, Name, Arity)
    ->  functor(Head, Name, Arity),
        predicate_kind(Module:Head, Home, Kind),
        (   Kind == undefined
        ->  dynamic(Home:Name/Arity)
        ;   true
        )
    ;   throw(error(pylearn(input(not_an_indicator(Indicator))), _))
    ).

indicator(Context, Indicator, Module, Name, Arity) :-
    ground(Indicator),
    strip_module(Context:Indicator, Module, Plain),
    Plain =.. [Slash, Name, Written],
    memberchk(Slash-Hidden, [(/)-0, (//)-2]),
    atom(Name),
    integer(Written),
    between(0, 1000, Written),
    Arity is Written + Hidden.

%!  with_views(+Goal, +Criterion0, -Criterion) is semidet.
%
%   Criterion is the default Criterion0 with the _views_ that Goal reaches as leaves too. A view
%   only looks up facts, as `road(A, B) :- link(A, B) ; link(B, A)` does, and unfolding its
%   alternatives multiplies the rules needed. Fails if there is none.

with_views(Goal, criterion(facts, Choices), criterion(Operational, Choices)) :-
    reached_predicates(Goal, Predicates),
    partition(made_of_facts, Predicates, Facts, Derived),
    include(is_view, Derived, Views),
    Views \== [],
    append(Facts, Views, Leaves),
    findall(Home:Name/Arity,
            ( member(Home:Head, Leaves), functor(Head, Name, Arity) ),
            Operational).

is_view(Home:Head) :-
    forall(program_clause(Home:Head, Body, _),
           (   \+ ( compound(Head), arg(_, Head, Argument), nonvar(Argument) ),
               forall(called_predicate(Home:Body, Called), made_of_facts(Called))
           )).

%!  with_choices_kept(+Goal, +Criterion0, -Criterion) is det.
%
%   If Goal can change the database, a branch that fails still affects the others. A rule for it
%   may then unfold only what has no alternative.

with_choices_kept(Goal, criterion(Operational, _), criterion(Operational, Choices)) :-
    (   has_trait(Goal, state)
    ->  Choices = keep
    ;   Choices = follow
    ).

%!  keeps_choices(+Criterion) is semidet.

keeps_choices(criterion(_, keep)).

%!  unfoldable(+Criterion, +Goal, -Home:atom) is semidet.
%
%   Goal is not operational, and can soundly be replaced by the clauses that it has in Home.

unfoldable(criterion(Operational, Choices), Module:Head, Home) :-
    callable(Head),
    predicate_kind(Module:Head, Home, Kind),
    memberchk(Kind, [static, tabled]),
    \+ operational(Operational, Home:Head),
    \+ moded_answer(Home:Head, _, _),
    (   Choices == follow
    ->  true
    ;   Kind == static,
        predicate_property(Home:Head, number_of_clauses(1))
    ).

operational(Operational, Home:Head) :-
    (   Operational == facts
    ->  made_of_facts(Home:Head)
    ;   functor(Head, Name, Arity),
        memberchk(Home:Name/Arity, Operational)
    ).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(not_an_indicator(Term)))) -->
    [ '~p does not name an operational predicate. Write NAME/ARITY, such as weight/2.'-[Term] ].
