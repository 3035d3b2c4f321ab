:- module(pylearn_matcher_plan,
          [ plan/5,                     % +Literals, +Inputs, +Distinct, +Solutions, -Plan
            plan_steps/2,               % +Plan, -Steps
            plan_body/3                 % +Plan, +Distinct, -Body
          ]).
:- use_module(library(apply),
              [foldl/4, include/3, maplist/2, maplist/3, maplist/4, maplist/5, partition/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_code), [comma_list/2]).

:- set_prolog_flag(optimise, true).

/** <module> The order in which a conjunction is matched

A plan is a list of `step(Goal, Needs, Role)` and `independent(Plan)`. Role is `relation` or
`test`. An independent plan shares no unbound variable with what follows it, so its first solution
is as good as any other.

While planning, a literal is `literal(Uses, Needs, Size, Step)`. Uses and Needs are sets of
variables, kept as bit masks.
*/

%!  plan(+Literals, +Inputs, +Distinct:list, +Solutions:integer, -Plan) is det.
%
%   Orders Literals, a module-qualified list, given that the variables of Inputs are bound. The
%   plan is split into independent parts if one solution is enough and no variables must be
%   Distinct: distinct variables compete for values, even when no literal connects them.

plan(Module:Literals, Inputs, Distinct, Solutions, Plan) :-
    maplist(step(Module), Literals, Sizes, Steps),
    masked(Steps, Sizes, Inputs, Masked),
    ordered(Masked, 0, Ordered),
    (   Distinct == [],
        Solutions == 1
    ->  split(Ordered, 0, Plan)
    ;   maplist(arg(4), Ordered, Plan)
    ).

step(Module, Literal, Size, step(Module:Goal, Needs, Role)) :-
    literal(Literal, Goal, Needs, Size, Role).

literal(relation(Goal, Size), Goal, [], Size, relation).
literal(moded(Goal, Needs, Size), Goal, Needs, Size, relation).
literal(test(Goal), Goal, _, 0, test).

% In a copy of the steps, each variable that a relation binds is replaced by its bit, and any other
% by 0. A test needs those of its variables that have a bit.
masked(Steps, Sizes, Inputs, Literals) :-
    maplist(step_variables, Steps, Variables),
    term_variables(Inputs, Known),
    copy_term(Known-Variables, Zeros-Bits),
    maplist(=(0), Zeros),
    include(subsumes_term(variables(relation, _, _)), Bits, Relations),
    term_variables(Relations, Unknown),
    foldl(next_bit, Unknown, 1, _),
    term_variables(Bits, Local),
    maplist(=(0), Local),
    maplist(masked_literal, Steps, Sizes, Bits, Literals).

step_variables(step(Goal, Needs, Role), variables(Role, Used, Needed)) :-
    term_variables(Goal, Used),
    (   Role == test
    ->  Needed = Used
    ;   term_variables(Needs, Needed)
    ).

next_bit(Bit, Bit, Next) :-
    Next is Bit << 1.

masked_literal(Step, Size, variables(Role, Used, Needed), literal(Uses, Needs, Size, Step)) :-
    union(Used, 0, Uses),
    union(Needed, 0, Needs),
    (   Role == test
    ->  Step = step(Goal, Shared, _),
        term_variables(Goal, Variables),
        with_bits(Used, Variables, Shared)
    ;   true
    ).

union([], Mask, Mask).
union([Bit|Bits], Mask0, Mask) :-
    Mask1 is Mask0 \/ Bit,
    union(Bits, Mask1, Mask).

with_bits([], [], []).
with_bits([Bit|Bits], [Variable|Variables], Kept) :-
    (   Bit =:= 0
    ->  Kept = Rest
    ;   Kept = [Variable|Rest]
    ),
    with_bits(Bits, Variables, Rest).

% First the literals that only check what is bound, then the best one that binds more, and so on.
ordered(Literals, Bound, Ordered) :-
    checks(Literals, Bound, Ordered, Later, Open),
    (   Open = [First|Others]
    ->  rank(First, Bound, Rank),
        best(Others, Bound, Rank, First, Best),
        without(Open, Best, Rest),
        arg(1, Best, Uses),
        Bound1 is Bound \/ Uses,
        Later = [Best|More],
        ordered(Rest, Bound1, More)
    ;   Later = []
    ).

checks([], _, Later, Later, []).
checks([Literal|Literals], Bound, Checks, Later, Open) :-
    Literal = literal(Uses, _, _, _),
    (   Uses /\ \Bound =:= 0
    ->  Checks = [Literal|More],
        checks(Literals, Bound, More, Later, Open)
    ;   Open = [Literal|More],
        checks(Literals, Bound, Checks, Later, More)
    ).

best([], _, _, Best, Best).
best([Literal|Literals], Bound, Rank0, Best0, Best) :-
    rank(Literal, Bound, Rank),
    (   Rank @< Rank0
    ->  best(Literals, Bound, Rank, Literal, Best)
    ;   best(Literals, Bound, Rank0, Best0, Best)
    ).

% Best is a literal that joins what is bound, then one that starts afresh, and worst one that is
% not ready to run. Among equals, the fewer solutions the better.
rank(literal(Uses, Needs, Size, _), Bound, Class-Size) :-
    (   Needs /\ \Bound =\= 0
    ->  Class = 3
    ;   Uses /\ Bound =:= 0
    ->  Class = 2
    ;   Class = 1
    ).

without([Literal|Literals], Unwanted, Rest) :-
    (   same_term(Literal, Unwanted)
    ->  Rest = Literals
    ;   Rest = [Literal|More],
        without(Literals, Unwanted, More)
    ).

% Each literal that runs may cut the rest into components, which are then solved one by one.
split([], _, []).
split([literal(Uses, _, _, Step)|Literals], Bound, [independent([Step|Inner])|Plan]) :-
    Fresh is Uses /\ \Bound,
    reach(Literals, Bound, Fresh, Reached),
    partition(touches(Reached), Literals, Component, Others),
    Bound1 is Bound \/ Uses,
    split(Component, Bound1, Inner),
    split(Others, Bound, Plan).

reach(Literals, Bound, Reached0, Reached) :-
    foldl(spread(Bound), Literals, Reached0, Reached1),
    (   Reached1 =:= Reached0
    ->  Reached = Reached0
    ;   reach(Literals, Bound, Reached1, Reached)
    ).

spread(Bound, literal(Uses, _, _, _), Reached0, Reached) :-
    (   Uses /\ Reached0 =:= 0
    ->  Reached = Reached0
    ;   Reached is Reached0 \/ (Uses /\ \Bound)
    ).

touches(Variables, literal(Uses, _, _, _)) :-
    Uses /\ Variables =\= 0.

%!  plan_steps(+Plan, -Steps:list) is det.
%
%   The steps of Plan, in order, however deeply they are nested.

plan_steps(Plan, Steps) :-
    foldl(steps, Plan, Steps, []).

steps(step(Goal, Needs, Role), [step(Goal, Needs, Role)|Steps], Steps).
steps(independent(Plan), Steps0, Steps) :-
    foldl(steps, Plan, Steps0, Steps).

%!  plan_body(+Plan, +Distinct:list, -Body) is det.
%
%   Body runs Plan. As soon as it binds one of Distinct, it compares it with those bound before.

plan_body(Plan, Distinct, Body) :-
    phrase(goals(Plan, Distinct, []), Goals),
    comma_list(Body, [true|Goals]).

goals([], _, _) --> [].
goals([independent(Inner)|Plan], [], []) -->
    { plan_body(Inner, [], Body) },
    [ (Body -> true) ],
    goals(Plan, [], []).
goals([step(Goal, _, Role)|Plan], Waiting0, Taken0) -->
    [ Goal ],
    (   { Role == relation, Waiting0 \== [] }
    ->  { term_variables(Goal, Variables),
          partition(among(Variables), Waiting0, Fresh, Waiting)
        },
        differences(Fresh, Taken0, Taken),
        goals(Plan, Waiting, Taken)
    ;   goals(Plan, Waiting0, Taken0)
    ).

among(Variables, Variable) :-
    member(Other, Variables),
    Other == Variable,
    !.

differences([], Taken, Taken) --> [].
differences([Variable|Fresh], Taken0, Taken) -->
    foldl(differs(Variable), Taken0),
    differences(Fresh, [Variable|Taken0], Taken).

differs(Variable, Other) --> [ Variable \== Other ].
