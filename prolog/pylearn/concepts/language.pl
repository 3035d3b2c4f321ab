:- module(pylearn_concepts_language,
          [ language/3,                 % +Links, +Orders, -Language
            declared_order/3,           % +Language, +Name, -Values
            named_kinds/2,              % +Language, -Kinds
            attribute/2,                % +Test, -Name
            bound/2,                    % ?Test, ?Side
            opposite/2,                 % ?Bound, ?Opposite
            satisfies/3,                % +Language, +Row, +Test
            admitted/3,                 % +Language, +Test, -Values
            implies/3,                  % +Language, +Test, +Weaker
            conjoin/4,                  % +Language, +Test, +Tests0, -Tests
            value_tests/3,              % +Language, +Cell, -Tests
            consequences/3,             % +Language, +Test, -Weaker
            relaxed/4,                  % +Language, +Test, +Row, -Tests
            separating/4,               % +Language, +Specific, +Row, -Tests
            alike_values/3              % +Language, +Cell, -Values
          ]).
:- use_module(library(apply), [exclude/3, include/3, maplist/2, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/3, last/2, list_to_set/2, member/2, reverse/2, subset/2]).
:- use_module(library(ordsets), [ord_disjoint/2]).
:- use_module('../kinds',
              [ ancestors/3, children/3, descendants/3, hierarchy/2, hierarchy_links/2,
                is_kind_of/3, most_general/3, nearest_common_ancestors/3
              ]).

/** <module> Tests on one attribute, and their order of generality

A concept is a conjunction, written as a list, of these tests:

  - `Name = Value`
  - `kind(Name, Kind)`: the value is Kind, or lies below it in the hierarchy
  - `Name >= Bound` and `Name =< Bound`, on numbers or on a declared order
  - `Name > Bound` and `Name < Bound`, on numbers
  - `one_of(Name, Values)`, which only authors' rules have
  - `known(Name)`: there is a value
  - `outside(Name, Values)`: there is a value, and it is none of Values
  - `\+ Test`

A missing value fails every test but a negation. A bound at the very end of an order would exclude
nothing, so it is never made. A Row is an assoc from names to the values that are not missing.

A conjunction may hold several tests on one attribute. That makes the least general generalisation
unique, even where a kind has several parents.
*/

%!  language(+Links:list, +Orders:list, -Language) is det.
%
%   Links holds kind_of/2 terms, and Orders holds `ordered(Name, Values)` terms, lowest value first.

language(Links, Orders, language(Hierarchy, ByName)) :-
    hierarchy(Links, Hierarchy),
    findall(Name-Values, ( member(ordered(Name, Values), Orders), Values = [_, _|_] ), Pairs),
    sort(1, @<, Pairs, Unique),
    list_to_assoc(Unique, ByName).

%!  declared_order(+Language, +Name, -Values:list) is semidet.

declared_order(language(_, Orders), Name, Values) :-
    get_assoc(Name, Orders, Values).

%!  named_kinds(+Language, -Kinds:ordset) is det.

named_kinds(language(Hierarchy, _), Kinds) :-
    hierarchy_links(Hierarchy, Links),
    findall(Kind, ( member(Link, Links), arg(_, Link, Kind) ), All),
    sort(All, Kinds).

%!  attribute(+Test, -Name) is det.

attribute(Test, Name) :-
    (   Test = (\+ Denied)
    ->  attribute(Denied, Name)
    ;   arg(1, Test, Name)
    ).

%!  bound(?Test, ?Side) is nondet.
%
%   Test is the `lower` or the `upper` end of an interval.

bound(_ >= _, lower).
bound(_ > _, lower).
bound(_ =< _, upper).
bound(_ < _, upper).

%!  opposite(?Bound, ?Opposite) is nondet.
%
%   A number passes exactly one of the two.

opposite(Name >= Bound, Name < Bound).
opposite(Name > Bound, Name =< Bound).
opposite(Name =< Bound, Name > Bound).
opposite(Name < Bound, Name >= Bound).

% Values lists an order from the end that the bound Test excludes.
inwards(Language, Test, Values) :-
    bound(Test, Side),
    attribute(Test, Name),
    declared_order(Language, Name, Order),
    (   Side == lower
    ->  Values = Order
    ;   reverse(Order, Values)
    ).

moved(Test, Bound, Moved) :-
    Test =.. [Operator, Name, _],
    Moved =.. [Operator, Name, Bound].

%!  satisfies(+Language, +Row, +Test) is semidet.

satisfies(Language, Row, \+ Test) :-
    !,
    \+ satisfies(Language, Row, Test).
satisfies(Language, Row, Test) :-
    attribute(Test, Name),
    get_assoc(Name, Row, Value),
    holds(Test, Language, Value).

holds(\+ Test, Language, Value) :-
    !,
    \+ holds(Test, Language, Value).
holds(_ = Wanted, _, Value) :-
    !,
    Value == Wanted.
holds(kind(_, Kind), language(Hierarchy, _), Value) :-
    !,
    is_kind_of(Hierarchy, Value, Kind).
holds(known(_), _, _) :-
    !.
holds(outside(_, Values), _, Value) :-
    !,
    \+ memberchk(Value, Values).
holds(Test, Language, Value) :-
    (   admitted(Language, Test, Values)
    ->  memberchk(Value, Values)
    ;   Test =.. [Operator, _, Bound],
        call(Operator, Value, Bound)
    ).

%!  admitted(+Language, +Test, -Values:list) is semidet.
%
%   Values are all that pass Test, which is an equality, a list, a kind or a bound on an order.

admitted(_, _ = Value, [Value]) :-
    !.
admitted(_, one_of(_, Values), Values) :-
    !.
admitted(language(Hierarchy, _), kind(_, Kind), Values) :-
    !,
    descendants(Hierarchy, Kind, Values).
admitted(Language, Test, [Bound|Within]) :-
    inwards(Language, Test, Order),
    arg(2, Test, Bound),
    once(append(_, [Bound|Within], Order)).

%!  implies(+Language, +Test, +Weaker) is semidet.
%
%   Every row that passes Test passes Weaker.

implies(Language, Test, Weaker) :-
    attribute(Test, Name),
    attribute(Weaker, Name),
    once(entails(Test, Weaker, Language)).

entails(Test, Test, _).
entails(\+ Test, \+ Stronger, Language) :-
    entails(Stronger, Test, Language).
entails(_ = Value, Test, Language) :-
    holds(Test, Language, Value).
entails(one_of(_, Values), Test, Language) :-
    maplist(holds(Test, Language), Values).
entails(Test, known(_), _) :-
    Test \= (\+ _).
entails(outside(_, Values), outside(_, Fewer), _) :-
    subset(Fewer, Values).
entails(outside(_, Values), \+ Test, Language) :-
    admitted(Language, Test, Admitted),
    subset(Admitted, Values).
entails(kind(_, Kind), kind(_, Above), language(Hierarchy, _)) :-
    is_kind_of(Hierarchy, Kind, Above).
entails(Test, Weaker, Language) :-
    bound(Test, Side),
    bound(Weaker, Side),
    arg(2, Test, Bound),
    (   holds(Weaker, Language, Bound)
    ;   arg(2, Weaker, Bound),
        \+ holds(Test, Language, Bound)
    ).
entails(Test, \+ Other, Language) :-
    Test \= (\+ _),
    disjoint(Language, Test, Other).

disjoint(Language, Test, Other) :-
    (   Other = (_ = Value)
    ->  \+ holds(Test, Language, Value)
    ;   maplist(admitted(Language), [Test, Other], Lists)
    ->  maplist(sort, Lists, [Values, Others]),
        ord_disjoint(Values, Others)
    ;   opposite(Other, Opposite),
        entails(Test, Opposite, Language)
    ).

%!  conjoin(+Language, +Test, +Tests0:list, -Tests:list) is semidet.
%
%   Tests is the conjunction of Tests0 and Test, with no test that another implies. Fails if Test
%   contradicts one of Tests0.

conjoin(Language, Test, Tests0, Tests) :-
    attribute(Test, Name),
    include(about(Name), Tests0, Related),
    \+ ( member(Other, Related), contradicts(Language, Test, Other) ),
    (   member(Other, Related),
        implies(Language, Other, Test)
    ->  Tests = Tests0
    ;   exclude(implies(Language, Test), Tests0, Kept),
        append(Kept, [Test], Tests)
    ).

about(Name, Test) :-
    attribute(Test, Name).

contradicts(Language, Test, Other) :-
    (   Test = (\+ Denied)
    ->  implies(Language, Other, Denied)
    ;   Other = (\+ Denied)
    ->  implies(Language, Test, Denied)
    ;   implies(Language, Test, \+ Other)
    ).

%!  value_tests(+Language, +Cell:pair, -Tests:list) is det.
%
%   The most specific tests that the cell `Name-Value` passes.

value_tests(Language, Name-Value, Tests) :-
    Language = language(Hierarchy, _),
    Bounds = [Name >= Value, Name =< Value],
    (   declared_order(Language, Name, Order)
    ->  (   memberchk(Value, Order)
        ->  Order = [Lowest|_],
            last(Order, Highest),
            exclude(among([Name >= Lowest, Name =< Highest]), Bounds, Tests)
        ;   Tests = [Name = Value]
        )
    ;   number(Value)
    ->  Tests = Bounds
    ;   children(Hierarchy, Value, [])
    ->  Tests = [Name = Value]
    ;   Tests = [kind(Name, Value)]
    ).

among(Tests, Test) :-
    memberchk(Test, Tests).

% Test is an equality or a kind that the hierarchy may generalise.
kind_test(Language, Test, Name, Kind) :-
    (   Test = (Name = Kind)
    ->  \+ declared_order(Language, Name, _)
    ;   Test = kind(Name, Kind)
    ).

%!  consequences(+Language, +Test, -Weaker:list) is semidet.
%
%   Test and all the tests that generalise it. Fails for a bound on numbers, which has endless ones.

consequences(Language, Test, [Test|Weaker]) :-
    Language = language(Hierarchy, _),
    (   kind_test(Language, Test, Name, Kind)
    ->  ancestors(Hierarchy, Kind, Kinds),
        findall(kind(Name, Above), ( member(Above, Kinds), Above \== Kind ), Weaker)
    ;   inwards(Language, Test, [_|Order])
    ->  arg(2, Test, Bound),
        once(append(Outer, [Bound|_], Order)),
        maplist(moved(Test), Outer, Weaker)
    ;   \+ bound(Test, _),
        Weaker = []
    ).

%!  relaxed(+Language, +Test, +Row, -Tests:list) is det.
%
%   Row fails Test. Tests is the least general conjunction that generalises Test and admits Row: the
%   interval widened, the hierarchy climbed, or nothing.

relaxed(Language, Test, Row, Tests) :-
    attribute(Test, Name),
    (   get_assoc(Name, Row, Value)
    ->  findall(Weaker, admitting(Language, Test, Name-Value, Weaker), Tests)
    ;   Tests = []
    ).

admitting(Language, Test, Cell, Widened) :-
    bound(Test, Side),
    value_tests(Language, Cell, Tests),
    member(Widened, Tests),
    bound(Widened, Side).
admitting(Language, Test, Name-Value, kind(Name, Common)) :-
    kind_test(Language, Test, Name, Kind),
    Language = language(Hierarchy, _),
    nearest_common_ancestors(Hierarchy, [Kind, Value], Nearest),
    member(Common, Nearest).

%!  separating(+Language, +Specific:list, +Row, -Tests:list) is det.
%
%   Tests are the most general tests that follow from the conjunction Specific and that Row fails.
%   A generalisation of Specific excludes Row exactly if it implies one of them.

separating(Language, Specific, Row, Tests) :-
    findall(Weakest,
            ( member(Test, Specific),
              \+ satisfies(Language, Row, Test),
              excluding(Language, Test, Row, Weakest)
            ),
            All),
    list_to_set(All, Tests).

excluding(Language, Test, Row, Weakest) :-
    Language = language(Hierarchy, _),
    (   kind_test(Language, Test, Name, Kind)
    ->  consequences(Language, Test, Tests),
        exclude(satisfies(Language, Row), Tests, Failed),
        maplist(arg(2), Failed, Kinds),
        most_general(Hierarchy, Kinds, Highest),
        member(High, Highest),
        (   High == Kind
        ->  Weakest = Test
        ;   Weakest = kind(Name, High)
        )
    ;   consequences(Language, Test, [Test|Outer])
    ->  (   exclude(satisfies(Language, Row), Outer, [Outermost|_])
        ->  Weakest = Outermost
        ;   Weakest = Test
        )
    ;   attribute(Test, Name),
        (   get_assoc(Name, Row, Value)
        ->  bound(Test, Side),
            beyond(Side, Name, Value, Weakest)
        ;   Weakest = known(Name)
        )
    ).

beyond(lower, Name, Value, Name > Value).
beyond(upper, Name, Value, Name < Value).

%!  alike_values(+Language, +Cell:pair, -Values:list) is det.
%
%   The values whose most specific tests the cell `Name-Value` passes: itself, and its kinds.

alike_values(Language, Name-Value, Values) :-
    (   kind_test(Language, Name = Value, Name, Value)
    ->  Language = language(Hierarchy, _),
        ancestors(Hierarchy, Value, Values)
    ;   Values = [Value]
    ).
