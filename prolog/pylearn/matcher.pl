:- module(pylearn_matcher,
          [ match_facts/3,              % ?Pattern, +Facts, +Options
            with_matcher/4,             % :Query, +Options, -Matcher, :Goal
            match/3,                    % +Matcher, +In, ?Out
            matches/3                   % +Matcher, +In, -Outs
          ]).
:- use_module(library(apply), [include/3, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/3]).
:- use_module(matcher/plan, [plan/5, plan_body/3]).
:- autoload(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3]).
:- autoload('matcher/constraints', [solve_constraints/2]).

/** <module> The matcher

Finds values for the variables of a conjunction: a description in a scene, a clause in another
clause, a rule's body in its background. It first runs the conjunction as one compiled clause, its
literals in connected, most selective order. If that stalls it starts again with constraint search.
Matching is NP-hard, so the search has a budget. Running out of it is an error, never a failure.

A query is `query(In, Out, Literals)`. Each call binds the variables of In and asks for Out. A
literal is one of:

  - relation(Goal, Size)
    Goal enumerates its own solutions. Size estimates how many: smaller ones go first.
  - moded(Goal, Needs, Size)
    The same, but Goal can only run once the variables of the term Needs are bound.
  - test(Goal)
    Goal binds nothing, such as `X < Y` or `\+ on(_, X)`. It runs as soon as the variables that it
    shares with the literals above are bound.

Goals must be pure and bind their variables to ground terms. The options are:

  - one_to_one(Variables)
    These take distinct values. With the default, `[]`, matching is plain subsumption.
  - given(Goal)
    Runs once for each call, before the literals. Its variables count as inputs.
  - solutions(Max)
    How many solutions matches/3 looks for. Default 1.
  - stall(Inferences)
    When to abandon the compiled clause. Default 20,000.
  - budget(Inferences)
    When to abandon constraint search. Default 50,000,000, a few seconds.
*/

:- meta_predicate with_matcher(:, +, -, 0).

:- dynamic compiled/3.                  % Key, In, Out

%!  match_facts(?Pattern:list, +Facts:list, +Options) is semidet.
%
%   Binds the variables of Pattern so that each of its terms is one of Facts, which are ground.
%   Nothing is called, so a term may have any name.
%
%       ?- match_facts([on(X, Y), on(Y, Z)], [on(b, c), on(a, b)], []).
%       X = a, Y = b, Z = c.
%       ?- match_facts([on(X, Y)], [on(a, a)], [one_to_one([X, Y])]).
%       false.
%
%   @error pylearn(limit(match_budget(Inferences))) if the answer is not known in time.

match_facts(Pattern, Facts, Options) :-
    map_list_to_pairs(indicator, Facts, Keyed),
    sort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    ord_list_to_assoc(Groups, Relations),
    maplist(candidates(Relations), Pattern, Candidates),
    maplist(choice, Pattern, Candidates, Choices),
    maplist(arg(1), Choices, Slots),
    maplist(arg(2), Choices, Literals),
    term_variables(Pattern, Variables),
    with_matcher(query(Slots, Variables, Literals), Options, Matcher,
                 match(Matcher, Candidates, Values)),
    Variables = Values.

indicator(Term, Name/Arity) :-
    functor(Term, Name, Arity, _).

candidates(Relations, Term, Candidates) :-
    indicator(Term, Indicator),
    get_assoc(Indicator, Relations, Facts),
    include(subsumes_term(Term), Facts, Candidates),
    Candidates \== [].

choice(Term, Candidates, Slot-relation(member(Term, Slot), Size)) :-
    length(Candidates, Size).

%!  with_matcher(:Query, +Options, -Matcher, :Goal) is semidet.
%
%   Compiles Query and runs Goal once. Matcher can be used until Goal ends, for any number of
%   inputs. The variables of Query stay unbound.
%
%       ?- Query = query(X, Z, [relation(parent(X, Y), 9), relation(parent(Y, Z), 9)]),
%          with_matcher(Query, [], M, findall(P, (person(P), match(M, P, _)), Grandparents)).

with_matcher(Module:Query, Options, Matcher, Goal) :-
    copy_term_nat(Query-Options, query(In, Out, Literals)-Settings),
    option(one_to_one(Distinct), Settings, []),
    option(given(Given), Settings, true),
    option(solutions(Max), Settings, 1),
    option(stall(Stall), Settings, 20 000),
    option(budget(Budget), Settings, 50 000 000),
    plan(Module:Literals, In-Given, Distinct, Max, Plan),
    plan_body(Plan, Distinct, Body),
    flag(pylearn_matcher, Key, Key + 1),
    Matcher = matcher(Key, Max, Stall, Budget, problem(In, Out, Module:Given, Plan, Distinct)),
    setup_call_cleanup(assertz((compiled(Key, In, Out) :- (Module:Given -> Body)), Clause),
                       once(Goal),
                       erase(Clause)).

%!  match(+Matcher, +In, ?Out) is semidet.
%
%   Out is the first solution for In.
%
%   @error pylearn(limit(match_budget(Inferences))) if the answer is not known in time.

match(matcher(Key, _, Stall, Budget, Problem), In, Out) :-
    call_with_inference_limit(compiled(Key, In, Found), Stall, Outcome),
    !,
    (   Outcome == inference_limit_exceeded
    ->  search(Problem, In, 1, Budget, [Out])
    ;   Out = Found
    ).

%!  matches(+Matcher, +In, -Outs:list) is det.
%
%   The first solutions for In, as many as the option solutions(Max) allows.
%
%   @error pylearn(limit(match_budget(Inferences))) if they are not known in time.

matches(matcher(Key, Max, Stall, Budget, Problem), In, Outs) :-
    (   solutions_within(Stall, Max, Out, compiled(Key, In, Out), Found)
    ->  Outs = Found
    ;   search(Problem, In, Max, Budget, Outs)
    ).

search(Problem, In, Max, Budget, Outs) :-
    solve_constraints([], []),          % autoloads it, which a limit must not cut short
    copy_term(Problem, problem(In, Out, Given, Plan, Distinct)),
    (   solutions_within(Budget, Max, Out, (Given -> solve_constraints(Plan, Distinct)), Found)
    ->  Outs = Found
    ;   throw(error(pylearn(limit(match_budget(Budget))), _))
    ).

% Fails if Inferences do not suffice.
solutions_within(Inferences, Max, Template, Goal, Solutions) :-
    call_with_inference_limit(findnsols(Max, Template, Goal, Solutions), Inferences, Outcome),
    !,
    Outcome \== inference_limit_exceeded.

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(limit(match_budget(Inferences)))) -->
    [ 'matching used its budget of ~D inferences, so whether there is a match is not known. \c
       Raise the budget.'-[Inferences]
    ].
