:- module(pylearn_rules_coverage,
          [ open_session/4,             % +Module, +Limit, +Examples, -Session
            close_session/2,            % +Session, -Closed
            covered/4,                  % +Session, +Rules, +Within, -Covers
            theories_cover/4,           % +Session, +Theories, +Within, -Covers
            define_steps/4,             % +Session, +Inputs, +Steps, -Family
            step_outcomes/6             % +Session, +Rule, +Slots, +Sample, +Max, -Outcomes
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../matcher', [match/3, matches/3, with_matcher/4]).
:- use_module(guard, [guarded_goal/4]).
:- use_module(theory, [theory_proves/2, with_theory/5, within_budget/3]).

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
    session/4,                          % Session, Module, Limit, Memo
    example/3,                          % Session, Number, Atom
    family/2,                           % Session, Family
    step/3,                             % Family, Inputs, Number
    unlisted/2.                         % Session, Mask

%!  open_session(+Module, +Limit:integer, +Examples:list, -Session) is det.
%
%   Start testing rules on Examples, with the background in Module. A call to one of its rules may
%   take Limit inferences.

open_session(Module, Limit, Examples, Session) :-
    flag(pylearn_rules_session, Session, Session + 1),
    trie_new(BySlot),
    trie_new(ByMask),
    assertz(session(Session, Module, Limit, memo(Session, BySlot, ByMask))),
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
    retract(session(Session, _, _, memo(Session, BySlot, ByMask))),
    trie_destroy(BySlot),
    trie_destroy(ByMask),
    retractall(unlisted(Session, _)),
    forall(retract(family(Session, Family)), retractall(step(Family, _, _))),
    retractall(example(Session, _, _)).

%!  covered(+Session, +Rules:list, +Within, -Covers:list) is det.
%
%   For each of Rules, the examples among the set Within that it covers.

covered(Session, Rules, Within, Covers) :-
    findall(Cover,
            (   member(Rule, Rules),
                with_rule(Session, Rule, [], [], Matcher,
                          examples_where(Session, Within, Atom, match(Matcher, Atom, _), Cover))
            ),
            Covers).

%!  theories_cover(+Session, +Theories:list, +Within, -Covers:list) is det.
%
%   For each `[Clauses, Each]` in Theories, the examples among Within that Clauses prove. The cover
%   is `unknown` if they take too long, or one of them takes more than Each inferences.

theories_cover(Session, Theories, Within, Covers) :-
    session(Session, Module, Limit, _),
    findall(Cover,
            (   member([Clauses, Each], Theories),
                with_theory(Module, Limit, Clauses, Theory,
                            theory_cover(Session, Limit-Each, Theory, Within, Cover))
            ),
            Covers).

theory_cover(Session, Limit-Each, Theory, Within, Cover) :-
    Allowed is Limit * (1 + popcount(Within) // 100),
    Proved = within_budget(Theory, Each, theory_proves(Theory, Atom)),
    catch(within_budget(Theory, Allowed, examples_where(Session, Within, Atom, Proved, Cover)),
          out_of_budget,
          Cover = unknown).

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
            (   set_member(Within, Number),
                example(Session, Number, Atom),
                \+ \+ Test
            ),
            Numbers),
    bit_set(Numbers, Set).

% Sets are taken apart and put together a word at a time: each change to a big integer copies it.
set_member(Set, Number) :-
    Last is msb(Set \/ 1) // 56,
    between(0, Last, Index),
    Base is 56 * Index,
    Word is (Set >> Base) /\ ((1 << 56) - 1),
    word_member(Word, Base, Number).

word_member(Word, Base, Number) :-
    Word > 0,
    (   Number is Base + lsb(Word)
    ;   Rest is Word /\ (Word - 1),
        word_member(Rest, Base, Number)
    ).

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

%!  step_outcomes(+Session, +Rule, +Slots:list, +Sample:list, +Max:integer, -Outcomes) is det.
%
%   Test steps as additions to Rule, on the examples numbered in Sample. A slot is
%   `[Family|Inputs]`, where Inputs are variables of Rule. Outcomes is `[Matches, NewMasks, Rows]`:
%
%     - Matches counts the matches of Rule, of which an example gives at most Max.
%     - Rows has `[Some, Every]` for each example, two lists with a mask for each slot: the steps
%       that hold in some match, and in every match. With only one match it has `[Some]`.
%     - Masks are long and recur, so Rows refers to them by number. NewMasks lists, in the order of
%       their numbers, those that no earlier call has listed.

step_outcomes(Session, Rule, Slots, Sample, Max, [Matches, NewMasks, Rows]) :-
    with_rule(Session, Rule, Slots, [solutions(Max)], Matcher,
              findall(Count-Row,
                      (member(Number, Sample), example_row(Session, Matcher, Number, Count, Row)),
                      Found)),
    counts_and_rows(Found, 0, Matches, Rows),
    findall(Mask, retract(unlisted(Session, Mask)), NewMasks).

counts_and_rows([], Total, Total, []).
counts_and_rows([Count-Row|Found], Total0, Total, [Row|Rows]) :-
    Total1 is Total0 + Count,
    counts_and_rows(Found, Total1, Total, Rows).

example_row(Session, Matcher, Number, Count, Row) :-
    session(Session, _, _, Memo),
    once(example(Session, Number, Atom)),
    matches(Matcher, Atom, [Slots|Others]),
    length([Slots|Others], Count),
    slots_masks(Slots, Memo, Numbers, Masks),
    (   Others == []
    ->  Row = [Numbers]
    ;   other_matches(Others, Memo, Masks, Some, Masks, Every),
        masks_numbers(Some, Memo, SomeNumbers),
        masks_numbers(Every, Memo, EveryNumbers),
        Row = [SomeNumbers, EveryNumbers]
    ).

other_matches([], _, Some, Some, Every, Every).
other_matches([Slots|Others], Memo, Some0, Some, Every0, Every) :-
    slots_masks(Slots, Memo, _, Masks),
    combined(Masks, Some0, Some1, Every0, Every1),
    other_matches(Others, Memo, Some1, Some, Every1, Every).

combined([], [], [], [], []).
combined([Mask|Masks], [Some0|Somes0], [Some|Somes], [Every0|Everys0], [Every|Everys]) :-
    Some is Some0 \/ Mask,
    Every is Every0 /\ Mask,
    combined(Masks, Somes0, Somes, Everys0, Everys).

slots_masks([], _, [], []).
slots_masks([Slot|Slots], Memo, [Number|Numbers], [Mask|Masks]) :-
    Memo = memo(_, BySlot, _),
    (   trie_lookup(BySlot, Slot, Number-Mask)
    ->  true
    ;   Slot = [Family|Inputs],
        findall(Step, step(Family, Inputs, Step), Steps),
        bit_set(Steps, Mask),
        masks_numbers([Mask], Memo, [Number]),
        trie_insert(BySlot, Slot, Number-Mask)
    ),
    slots_masks(Slots, Memo, Numbers, Masks).

masks_numbers([], _, []).
masks_numbers([Mask|Masks], Memo, [Number|Numbers]) :-
    Memo = memo(Session, _, ByMask),
    (   trie_lookup(ByMask, Mask, Number)
    ->  true
    ;   trie_property(ByMask, value_count(Number)),
        trie_insert(ByMask, Mask, Number),
        assertz(unlisted(Session, Mask))
    ),
    masks_numbers(Masks, Memo, Numbers).
