:- module(pylearn_abn_distribution,
          [ distribution/3,             % +Network, +Weights, -Distribution
            satisfies/3,                % +Network, +Distribution, +Waived
            probability/4               % +Network, +Distribution, +Question, -P
          ]).
:- use_module(network, [question_forms/3]).
:- use_module(transforms, [transform/3]).
:- set_prolog_flag(optimise, true).

/** <module> Checking a distribution

A distribution is the certificate that statements are consistent, and that a bound is attained. It
is given as a whole-number weight for each quantum of each pattern. On a join tree, patterns that
agree on their separators are the marginals of one distribution over all the atoms.

A Distribution holds, for each pattern, the weights of its conjuncts.
*/

%!  distribution(+Network, +Weights:list(integer), -Distribution) is semidet.
%
%   Weights lists the patterns one after another. The root's one weight is the total. Fails unless
%   the total is positive, no weight is negative, and each pattern agrees with its parent.

distribution(network(Patterns, _), [Total|Weights], Distribution) :-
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

%!  satisfies(+Network, +Distribution, +Waived:integer) is semidet.
%
%   Distribution meets every statement but those whose bit is set in Waived. It meets a
%   conditional statement whenever the evidence has no weight.

satisfies(network(_, Statements), Distribution, Waived) :-
    compound_name_arguments(Statements, _, List),
    meets(List, 0, Waived, Distribution).

meets([], _, _, _).
meets([statement(_, Forms, Low, High)|Statements], Number, Waived, Distribution) :-
    weights(Forms, Distribution, Joint, Given),
    (   Low * Given =< Joint,
        Joint =< High * Given
    ->  true
    ;   getbit(Waived, Number) =:= 1
    ),
    Next is Number + 1,
    meets(Statements, Next, Waived, Distribution).

%!  probability(+Network, +Distribution, +Question, -P) is det.
%
%   P is a rational, or `undefined` if the evidence has no weight.

probability(Network, Distribution, Question, P) :-
    question_forms(Network, Question, Forms),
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
