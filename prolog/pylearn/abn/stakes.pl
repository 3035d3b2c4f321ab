:- module(pylearn_abn_stakes,
          [ refutes/2,                  % +Network, +Stakes
            proves/5                    % +Network, +Stakes, +Forms, +Side, +Bound
          ]).
:- use_module(network, [pattern/3, statement/3]).
:- use_module(transforms, [transform/3]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(assoc), [del_max_assoc/4, empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [append/3, min_list/2, same_length/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- set_prolog_flag(optimise, true).

/** <module> Checking a proof by stakes

The multipliers of a linear program's dual are a book of bets. A bet on a formula at a Price gains
`1 - Price` in a world where the formula is true and `-Price` where it is false; a conditional bet
is called off when its evidence is false. Stakes is a list of `[Statement, Amount]`. A positive
Amount buys at the statement's low bound and a negative one sells at its high bound, so under any
distribution that meets the statements, the book's expected gain is not negative.

A book that loses in every world therefore refutes the statements. And if a bet never gains less
than the book, its expected gain is not negative either, which bounds its formula's probability.
*/

%!  refutes(+Network, +Stakes:list) is semidet.
%
%   No distribution meets the statements that have a stake.

refutes(Network, Stakes) :-
    maplist(opposite_bet(Network), Stakes, Bets),
    worst_gain(Network, Bets, Gain),
    Gain > 0.

%!  proves(+Network, +Stakes:list, +Forms, +Side:integer, +Bound:rational) is semidet.
%
%   The statements that have a stake force the question with these Forms to be at least Bound if
%   Side is 1, and at most Bound if Side is -1, wherever it is defined.

proves(Network, Stakes, Forms, Side, Bound) :-
    maplist(opposite_bet(Network), Stakes, Bets),
    worst_gain(Network, [bet(Forms, Side, Bound)|Bets], Gain),
    Gain >= 0.

opposite_bet(Network, [Number, Amount], bet(Forms, Opposite, Price)) :-
    statement(Network, Number, statement(_, Forms, Low, High)),
    Opposite is -Amount,
    (   Amount > 0
    ->  Price = Low
    ;   Price = High
    ).

%   Gain has the sign of the least that Bets gain in any world. The worlds are never listed: atoms
%   are eliminated from the last pattern that matters towards the root. An account is an assoc from
%   patterns to unordered forms, scaled to whole numbers, whose sum is the gain.

worst_gain(Network, Bets, Gain) :-
    foldl(common_denominator, Bets, 1, Scale),
    empty_assoc(Empty),
    foldl(enter_bet(Scale), Bets, Empty, Account),
    eliminate(Account, Network, Gain).

common_denominator(bet(_, Amount, Price), Scale0, Scale) :-
    Scale is lcm(Scale0, denominator(Amount) * denominator(Price)).

enter_bet(Scale, bet(forms(Pattern, Joint, Given), Amount, Price), Account0, Account) :-
    Won is Scale * Amount,
    Paid is -Won * Price,
    scaled(Joint, Won, Terms, More),
    scaled(Given, Paid, More, []),
    enter(Pattern, Terms, Account0, Account).

scaled([], _) --> [].
scaled([Conjunct-Coefficient|Form], Factor) -->
    { Product is Coefficient * Factor },
    [Conjunct-Product],
    scaled(Form, Factor).

enter(Pattern, Terms, Account0, Account) :-
    (   get_assoc(Pattern, Account0, Earlier)
    ->  append(Terms, Earlier, All)
    ;   All = Terms
    ),
    put_assoc(Pattern, Account0, All, Account).

eliminate(Account0, Network, Gain) :-
    del_max_assoc(Account0, Pattern, Terms, Account1),
    pattern(Network, Pattern, pattern(Width, _, Parent, Shared)),
    keysort(Terms, Sorted),
    Size is 1 << Width,
    coefficients(0, Size, Sorted, 0, Coefficients),
    transform(j_transposed, Coefficients, Gains),
    (   empty_assoc(Account1)
    ->  min_list(Gains, Gain)
    ;   least_gains(Shared, Gains, Least),
        transform(i_transposed, Least, Message),
        pairs_keys_values(Passed, Shared, Message),
        enter(Parent, Passed, Account1, Account),
        eliminate(Account, Network, Gain)
    ).

% The sum of the terms of each conjunct in turn.
coefficients(Size, Size, _, _, []) :-
    !.
coefficients(Conjunct, Size, [Conjunct-Coefficient|Terms], Sum0, Coefficients) :-
    !,
    Sum is Sum0 + Coefficient,
    coefficients(Conjunct, Size, Terms, Sum, Coefficients).
coefficients(Conjunct, Size, Terms, Sum, [Sum|Coefficients]) :-
    Next is Conjunct + 1,
    coefficients(Next, Size, Terms, 0, Coefficients).

% The least gain in each quantum of the separator. Gains runs through those quanta again and again.
least_gains(Shared, Gains, Least) :-
    same_length(Shared, First),
    append(First, Rest, Gains),
    lower_by(Rest, First, Least).

lower_by([], Least, Least).
lower_by([Gain|Gains], Least0, Least) :-
    lower(Least0, [Gain|Gains], Least1, Rest),
    lower_by(Rest, Least1, Least).

lower([], Rest, [], Rest).
lower([A|As], [B|Bs], [C|Cs], Rest) :-
    C is min(A, B),
    lower(As, Bs, Cs, Rest).
