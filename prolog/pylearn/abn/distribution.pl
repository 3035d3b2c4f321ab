:- module(pylearn_abn_distribution,
          [ allowed/4,                  % +Network, +Weights, +Waived, -Distribution
            probability/3               % +Distribution, +Forms, -P
          ]).
:- use_module(transforms, [transform/3]).
:- set_prolog_flag(optimise, true).

/** <module> Checking a distribution

A distribution is the certificate that statements are consistent, and that a bound is attained. It
is given as a whole-number weight for each quantum of each pattern. On a join tree, patterns that
agree on their separators are the marginals of one distribution over all the atoms.

A Distribution holds, for each pattern, the weights of its conjuncts.
*/

%!  allowed(+Network, +Weights:list(integer), +Waived:integer, -Distribution) is semidet.
%
%   Weights lists the patterns one after another; the root's one weight is the total. They make a
%   Distribution, which meets every statement but those whose bit is set in Waived. It meets a
%   conditional statement whenever the evidence has no weight.

allowed(network(Patterns, Statements), Weights, Waived, Distribution) :-
    distribution(Patterns, Weights, Distribution),
    compound_name_arguments(Statements, _, List),
    meets(List, 0, Waived, Distribution).

distribution(Patterns, [Total|Weights], Distribution) :-
    Total > 0,
    Patterns =.. [_, _Root|Others],
    functor(Patterns, _, Count),
    functor(Distribution, distribution, Count),
    arg(1, Distribution, conjuncts(Total)),
    marginals(Others, 2, Weights, Distribution).

marginals([], _, [], _).
marginals([pattern(Width, _, Parent, Shared)|Patterns], Position, Weights0, Distribution) :-
    Size is 1 << Width,
    take_weights(Size, Weights0, Quanta, Weights),
    transform(j, Quanta, Conjuncts),
    marginal(Distribution, Parent, Above),
    agree(Shared, Conjuncts, Above),
    Marginal =.. [conjuncts|Conjuncts],
    arg(Position, Distribution, Marginal),
    Next is Position + 1,
    marginals(Patterns, Next, Weights, Distribution).

take_weights(0, Weights, [], Weights) :-
    !.
take_weights(Count, [Weight|Weights0], [Weight|Quanta], Weights) :-
    Weight >= 0,
    Fewer is Count - 1,
    take_weights(Fewer, Weights0, Quanta, Weights).

marginal(Distribution, Pattern, Marginal) :-
    Position is Pattern + 1,
    arg(Position, Distribution, Marginal).

agree([], _, _).
agree([Conjunct|Shared], [Weight|Weights], Above) :-
    Position is Conjunct + 1,
    arg(Position, Above, Weight),
    agree(Shared, Weights, Above).

meets([], _, _, _).
meets([statement(_, Forms, Low, High)|Statements], Number, Waived, Distribution) :-
    weights(Forms, Distribution, Joint, Given),
    (   numerator(Low) * Given =< denominator(Low) * Joint,     % whole numbers are quicker
        denominator(High) * Joint =< numerator(High) * Given
    ->  true
    ;   getbit(Waived, Number) =:= 1
    ),
    Next is Number + 1,
    meets(Statements, Next, Waived, Distribution).

%!  probability(+Distribution, +Forms, -P) is det.
%
%   P is the probability of the question with these Forms, or `undefined` if the evidence has no
%   weight.

probability(Distribution, Forms, P) :-
    weights(Forms, Distribution, Joint, Given),
    (   Given =:= 0
    ->  P = undefined
    ;   P is Joint rdiv Given
    ).

weights(forms(Pattern, JointForm, GivenForm), Distribution, Joint, Given) :-
    marginal(Distribution, Pattern, Marginal),
    weight(JointForm, Marginal, 0, Joint),
    weight(GivenForm, Marginal, 0, Given).

weight([], _, Sum, Sum).
weight([Conjunct-Coefficient|Form], Marginal, Sum0, Sum) :-
    Position is Conjunct + 1,
    arg(Position, Marginal, Weight),
    Sum1 is Sum0 + Coefficient * Weight,
    weight(Form, Marginal, Sum1, Sum).
