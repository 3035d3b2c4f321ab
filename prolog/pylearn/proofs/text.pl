:- module(pylearn_proofs_text,
          [ name_variables/2,           % +Term, +Bindings
            term_text/3,                % +Module, +Term, -Text
            term_text/4,                % +Module, +Term, +Options, -Text
            step_row/3,                 % +Module, +Step, -Row
            steps_text/3                % +Module, +Steps, -Text
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [merge_options/3]).
:- use_module('../engine/privacy', [public_term/2]).

/** <module> Explanations as text

One step a line, indented under the step that it supports. An explanation that would not fit a few
screens is folded: below some depth, each branch shows only its size and its deepest step.
*/

max_lines(200).
max_depth(30).                          % of an explanation that is printed whole
folded_depth(10).
max_term_depth(25).                     % also the length of a list; the first step is always whole

%!  name_variables(+Term, +Bindings:list) is det.
%
%   Bind Term's variables to printable names: those in Bindings, then `_A`, `_B` and so on.

name_variables(Term, Bindings) :-
    term_attvars(Term, Constrained),
    maplist(del_attrs, Constrained),
    maplist(give_name, Bindings),
    term_variables(Term, Variables),
    foldl(number_variable, Variables, 0, _).

give_name(Name = Value) :-
    ignore(( var(Value), Value = '$VAR'(Name) )).

number_variable('$VAR'(Name), Number, Next) :-
    format(atom(Name), "_~W", ['$VAR'(Number), [numbervars(true)]]),
    Next is Number + 1.

%!  term_text(+Module, +Term, -Text:string) is det.
%!  term_text(+Module, +Term, +Options:list, -Text:string) is det.
%
%   Term as Prolog reads it with Module's operators, and with the user's names for modules.
%   Options are those of write_term/2.

term_text(Module, Term, Text) :-
    term_text(Module, Term, [cycles(true)], Text).

term_text(Module, Term, Options0, Text) :-
    Options = [quoted(true), numbervars(true), spacing(next_argument), module(Module)|Options0],
    (   nonvar(Term),
        Term = (\+ Negated)
    ->  merge_options([priority(900)], Options0, Inside),
        term_text(Module, Negated, Inside, Inner),
        string_concat("\\+ ", Inner, Text)
    ;   Term = (Result is Number + Added),          % Prolog stores `X is N-1` as `X is N+ -1`
        integer(Added),
        Added < 0
    ->  Taken is -Added,
        term_text(Module, Result is Number - Taken, Options0, Text)
    ;   format(string(Private), "~W", [Term, Options]),
        (   sub_string(Private, _, _, _, "@")
        ->  public_term(Term, Public),
            format(string(Text), "~W", [Public, Options])
        ;   Text = Private
        )
    ).

%!  step_row(+Module, +Step, -Row:list) is det.
%
%   Row is `[Depth, Kind, Goal, File, Line]` with Goal as text, or stops short if there is no place.

step_row(Module, step(Depth, Kind, Goal, Place), [Depth, Kind, Text|Where]) :-
    max_term_depth(Limit),
    (   Depth =:= 0
    ->  term_text(Module, Goal, Text)
    ;   term_text(Module, Goal, [max_depth(Limit)], Text)
    ),
    (   Place = File:Line
    ->  Where = [File, Line]
    ;   Where = []
    ).

%!  steps_text(+Module, +Steps:list, -Text:string) is det.
%
%   The variables of Steps must have been named.

steps_text(Module, Steps, Text) :-
    fold_depth(Steps, Depth),
    with_output_to(string(Lines), print_folded(Steps, Depth, Module)),
    split_string(Lines, "", "\n", [Text]).

fold_depth(Steps, Depth) :-
    max_depth(Whole),
    folded_depth(Folded),
    (   \+ ( member(step(Deep, _, _, _), Steps), Deep > Whole ),
        fits(Steps, Whole)
    ->  Depth = Whole
    ;   between(0, Folded, Less),
        Depth is Folded - Less,
        ( Depth =:= 1 ; fits(Steps, Depth) )
    ->  true
    ).

fits(Steps, Depth) :-
    include(at_most(Depth), Steps, Shown),
    length(Shown, Count),
    max_lines(Max),
    Count =< Max.

at_most(Limit, step(Depth, _, _, _)) :-
    Depth =< Limit.

print_folded([], _, _).
print_folded([Step|Steps], Limit, Module) :-
    (   at_most(Limit, Step)
    ->  Step = step(Depth, _, _, _),
        print_step(Module, Depth, Step),
        Rest = Steps
    ;   branch(Steps, Limit, 1-Step, Count-Deepest, Rest),
        Indent is Limit + 1,
        (   Count > 1
        ->  Hidden is Count - 1,
            tab(Indent * 2),
            format("... ~D more, down to:~n", [Hidden])
        ;   true
        ),
        print_step(Module, Indent, Deepest)
    ),
    print_folded(Rest, Limit, Module).

% Count the steps below Limit that lead the list, and find the last of the deepest.
branch(Steps, Limit, Count0-Deepest0, Summary, Rest) :-
    (   Steps = [Step|More],
        \+ at_most(Limit, Step)
    ->  Count is Count0 + 1,
        ( arg(1, Step, Depth), at_most(Depth, Deepest0) -> Deepest = Step ; Deepest = Deepest0 ),
        branch(More, Limit, Count-Deepest, Summary, Rest)
    ;   Summary-Rest = (Count0-Deepest0)-Steps
    ).

print_step(Module, Indent, Step) :-
    step_row(Module, Step, [_, Kind, Goal|Where]),
    wording(Kind, Format),
    tab(Indent * 2),
    format(Format, [Goal]),
    (   Where = [File, Line]
    ->  file_base_name(File, Name),
        format("  % ~w:~d", [Name, Line])
    ;   true
    ),
    nl.

wording(rule,     "~s").
wording(fact,     "~s").
wording(builtin,  "~s").
wording(leaf,     "~s").
wording(negation, "~s").
wording(caught,   "caught ~s").
wording(repeat,   "~s, as proved above").
wording(table,    "~s, from its table").
wording(failed,   "~s fails").
wording(missing,  "~s fails: no fact matches").
wording(false,    "~s is false").
wording(holds,    "~s holds").
wording(clause,   "tried the clause for ~s").
wording(cut,      "tried the clause for ~s, and its cut excluded the rest").
wording(mismatch, "the head ~s does not match").
wording(again,    "~s fails, as above").
wording(more,     "~s fails; ask about it to see why").
