:- module(pylearn_rules_coverage,
          [ open_session/4,             % +Module, +Limit, +Examples, -Session
            close_session/2,            % +Session, -Closed
            covered/3,                  % +Session, +Queries, -Covers
            theories_cover/4,           % +Session, +Theories, +Within, -Covers
            define_steps/4,             % +Session, +Inputs, +Steps, -Family
            step_outcomes/5             % +Session, +Rule, +Slots, +Sample, -Outcomes
          ]).
:- use_module('../matcher', [match/3, matches/3, with_matcher/4]).
:- use_module(guard, [guarded_goal/4]).
:- use_module(theory, [with_theory/5, theory_proves/2]).

:- set_prolog_flag(optimise, true).

/** <module> Coverage of examples, in batches

A session holds a background and numbered examples. A set of examples is an integer whose bit I
stands for example I. A rule is `rule(Head, Literals)`, with literals as the matcher takes them.

A step is a short conjunction that could be added to a rule. A family is all the steps that take
inputs of the same types. Which steps of a family hold of given values is worked out once and kept
as a bit mask, so testing every refinement of a rule costs a few look-ups for each way in which the
rule matches an example.
*/

:- dynamic
    session/4,                          % Session, Module, Limit, Masks
    example/3,                          % Session, Number, Atom
    family/2,                           % Session, Family
    step/3,                             % Family, Inputs, Number
    slots_mask/3.                       % Session, Variables, Mask

%!  open_session(+Module, +Limit:integer, +Examples:list, -Session) is det.
%
%   Start testing rules on Examples, with the background in Module. A call to one of its rules may
%   take Limit inferences.

open_session(Module, Limit, Examples, Session) :-
    flag(pylearn_rules_session, Session, Session + 1),
    trie_new(Masks),
    assertz(session(Session, Module, Limit, Masks)),
    add_examples(Examples, 0, Session).

add_examples([], _, _).
add_examples([Atom|Atoms], Number, Session) :-
    assertz(example(Session, Number, Atom)),
    Next is Number + 1,
    add_examples(Atoms, Next, Session).

%!  close_session(+Session, -Closed) is det.
%
%   Free all that Session holds. Closed is `true`.

close_session(Session, true) :-
    forall(retract(session(Session, _, _, Masks)), trie_destroy(Masks)),
    forall(retract(family(Session, Family)), retractall(step(Family, _, _))),
    retractall(example(Session, _, _)).

%!  covered(+Session, +Queries:list, -Covers:list) is det.
%
%   For each `[Rule, Within]` in Queries, the examples among the set Within that Rule covers.

covered(Session, Queries, Covers) :-
    findall(Cover,
            (   member([Rule, Within], Queries),
                with_rule(Session, Rule, [], [], Matcher,
                          examples_where(Session, Within, Atom, match(Matcher, Atom, _), Cover))
            ),
            Covers).

%!  theories_cover(+Session, +Theories:list, +Within, -Covers:list) is det.
%
%   For each list of clauses in Theories, the examples among Within that it proves. The cover is
%   `unknown` if that takes too long, as when a recursion builds ever larger terms.

theories_cover(Session, Theories, Within, Covers) :-
    session(Session, Module, Limit, _),
    findall(Cover,
            (   member(Clauses, Theories),
                with_theory(Module, Limit, Clauses, Theory,
                            theory_cover(Session, Limit, Theory, Within, Cover))
            ),
            Covers).

theory_cover(Session, Limit, Theory, Within, Cover) :-
    Allowed is Limit + 1000 * popcount(Within),
    call_with_inference_limit(
        examples_where(Session, Within, Atom, theory_proves(Theory, Atom), Found),
        Allowed, Outcome),
    (   Outcome == inference_limit_exceeded
    ->  Cover = unknown
    ;   Cover = Found
    ).

with_rule(Session, rule(Head, Literals), Out, Options, Matcher, Goal) :-
    session(Session, Module, Limit, _),
    guarded_literals(Literals, Module, Limit, Guarded),
    with_matcher(query(Head, Out, Guarded), Options, Matcher, Goal).

guarded_literals([], _, _, []).
guarded_literals([Literal|Literals], Module, Limit, [Guarded|Rest]) :-
    Literal =.. [Kind, Goal|Details],
    guarded_goal(Module, Limit, Goal, GuardedGoal),
    Guarded =.. [Kind, GuardedGoal|Details],
    guarded_literals(Literals, Module, Limit, Rest).

examples_where(Session, Within, Atom, Test, Set) :-
    findall(Number,
            (   example(Session, Number, Atom),
                getbit(Within, Number) =:= 1,
                \+ \+ Test
            ),
            Numbers),
    bit_set(Numbers, Set).

% Ascending numbers are gathered a word at a time, because each change to a big integer copies it.
bit_set(Numbers, Set) :-
    bit_set(Numbers, 0, 0, 0, Set).

bit_set([], Base, Word, Set0, Set) :-
    Set is Set0 \/ (Word << Base).
bit_set([Number|Numbers], Base, Word0, Set0, Set) :-
    (   Number - Base < 56
    ->  Word is Word0 \/ (1 << (Number - Base)),
        bit_set(Numbers, Base, Word, Set0, Set)
    ;   Set1 is Set0 \/ (Word0 << Base),
        bit_set(Numbers, Number, 1, Set1, Set)
    ).

%!  define_steps(+Session, +Inputs:list, +Steps:list, -Family) is det.
%
%   Family is a handle for Steps, which are goals about the variables in Inputs.

define_steps(Session, Inputs, Steps, Family) :-
    session(Session, Module, Limit, _),
    flag(pylearn_rules_family, Family, Family + 1),
    assertz(family(Session, Family)),
    add_steps(Steps, 0, Module-Limit, Family, Inputs).

add_steps([], _, _, _, _).
add_steps([Step|Steps], Number, Module-Limit, Family, Inputs) :-
    guarded_goal(Module, Limit, Step, Guarded),
    assertz((step(Family, Inputs, Number) :- \+ \+ Guarded)),
    Next is Number + 1,
    add_steps(Steps, Next, Module-Limit, Family, Inputs).

%!  step_outcomes(+Session, +Rule, +Slots:list, +Sample:list, -Outcomes) is det.
%
%   Test all the steps in Slots as additions to Rule, on the examples numbered in Sample. A slot is
%   `slot(Family, Inputs, Size)`, and its steps take the next Size bits of a mask. Outcomes is
%   `[Matches, Masks]`, with two masks for each example: the steps that hold in some match of Rule,
%   and those that hold in every match. Matches counts the matches, of which an example gives at
%   most 100.

step_outcomes(Session, Rule, Slots, Sample, [Matches, Masks]) :-
    session(Session, _, _, Known),
    term_variables(Slots, Variables),
    lookups(Slots, Known, 0, Lookups, Union),
    setup_call_cleanup(
        assertz((slots_mask(Session, Variables, Mask) :- Lookups, Mask is Union), Clause),
        with_rule(Session, Rule, Variables, [solutions(100)], Matcher,
                  sample_masks(Sample, Session, Matcher, 0, Matches, Masks)),
        erase(Clause)).

lookups([], _, _, true, 0).
lookups([slot(Family, Inputs, Size)|Slots], Known, Offset, (Lookup, Lookups),
        Union \/ (Mask << Offset)) :-
    Key = [Family|Inputs],
    Lookup = (   trie_lookup(Known, Key, Mask)
             ->  true
             ;   new_mask(Known, Key, Mask)
             ),
    Next is Offset + Size,
    lookups(Slots, Known, Next, Lookups, Union).

:- public new_mask/3.

new_mask(Known, [Family|Inputs], Mask) :-
    findall(Number, step(Family, Inputs, Number), Numbers),
    bit_set(Numbers, Mask),
    trie_insert(Known, [Family|Inputs], Mask).

sample_masks([], _, _, Matches, Matches, []).
sample_masks([Number|Numbers], Session, Matcher, Matches0, Matches, [Some, Every|Masks]) :-
    once(example(Session, Number, Atom)),
    matches(Matcher, Atom, Bindings),
    some_and_every(Bindings, Session, 0, Some, -1, Every),
    length(Bindings, Count),
    Matches1 is Matches0 + Count,
    sample_masks(Numbers, Session, Matcher, Matches1, Matches, Masks).

some_and_every([], _, Some, Some, Every, Every).
some_and_every([Values|Bindings], Session, Some0, Some, Every0, Every) :-
    once(slots_mask(Session, Values, Mask)),
    Some1 is Some0 \/ Mask,
    Every1 is Every0 /\ Mask,
    some_and_every(Bindings, Session, Some1, Some, Every1, Every).
