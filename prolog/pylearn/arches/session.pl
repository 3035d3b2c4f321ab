:- module(pylearn_arches_session,
          [ configure/6,                % +Module, +Style, +Budget, +Rules, +Statements, -Done
            remember/4,                 % +Module, +Labels, +Texts, -Done
            learn/5,                    % +Module, +Model, +Label, +Text, -Result
            links/3,                    % +Module, +Model, -Result
            program/4,                  % +Module, +Model, +Name, -Result
            explain/4,                  % +Module, +Model, +Texts, -Verdicts
            store/5,                    % +Module, +Ranged, +First, +Texts, -Next
            classify/5,                 % +Module, +Style, +Budget, +Model, -Signs
            run_export/3,               % +Module, +Texts, -Labels
            read_saved/3                % +Model, +Statements, -Result
          ]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2]).
:- use_module('../engine/errors', [message_text/2]).
:- use_module(description, [description_shapes/2, is_model/1, model_description/3]).
:- use_module(export, [concept_clause/4, concept_program/4]).
:- use_module(index, [facts_index/3, ranged_shape/1]).
:- use_module(learner, [learn_example/5]).
:- use_module(links, [background/2, background_statements/2]).
:- use_module(reading, [text_facts/3, text_term/2]).
:- use_module(scene, [scene/3]).
:- use_module(store, [store_block/5, stored_signs/4]).
:- use_module(wording, [model_lines/3, model_links/3, step_text/5, verdict/4, verdict_text/2]).

/** <module> The steps that Python calls

Python holds the model. A session, which is a module, holds the options and the examples so far.
Scenes arrive as `Id-Text`.
*/

%!  configure(+Module, +Style, +Budget, +Rules, +Statements:list, -Done) is det.
%
%   Opens a session. Rules is the module of the author's update rules.

configure(Module, Style, Budget, Rules, Statements, true) :-
    background(Statements, Background),
    dynamic([Module:example/3, Module:stored_block/2, Module:stored_column/4]),
    assertz(Module:options([style(Style), budget(Budget), rules(Rules), background(Background)])).

read_example(Options, Label, Id-Text, example(Label, Id, Scene)) :-
    option(background(Background), Options),
    text_facts(Id, Text, Facts),
    scene(Background, Facts, Scene).

%!  remember(+Module, +Labels:list, +Texts:list, -Done) is det.
%
%   Adds examples that the model already fits.

remember(Module, Labels, Texts, true) :-
    Module:options(Options),
    maplist(remember_one(Module, Options), Labels, Texts).

remember_one(Module, Options, Label, Text) :-
    read_example(Options, Label, Text, Example),
    assertz(Module:Example).

%!  learn(+Module, +Model0, +Label, +Text, -Result) is det.
%
%   Result is `learned(Model, StepText)`, or `conflict(Message, Positives, Negatives)`.

learn(Module, Model0, Label, Text, Result) :-
    Module:options(Options),
    read_example(Options, Label, Text, Example),
    Conflict = error(pylearn(no_solution(scenes(Positives, Negatives, _))), _),
    catch(learn_example(Options, earlier(Module), Example, Model0, Step), Conflict, true),
    (   var(Step)
    ->  message_text(Conflict, Message),
        Result = conflict(Message, Positives, Negatives)
    ;   step_text(Options, Example, Model0, Step, Worded),
        Step = step(_, _, _, Model),
        assertz(Module:Example),
        Result = learned(Model, Worded)
    ).

earlier(Module, example(Label, Id, Scene)) :-
    Module:example(Label, Id, Scene).

%!  links(+Module, +Model, -Result) is det.
%
%   Result is `links(Links, Lines, Ranged)`. Ranged are the shapes that a store must add for Model.

links(Module, Model, links(Links, Lines, Ranged)) :-
    Module:options(Options),
    model_links(Options, Model, Links),
    model_lines(Options, Model, Lines),
    (   model_description(radical, Model, Description)
    ->  description_shapes(Description, Shapes),
        include(ranged_shape, Shapes, Ranged)
    ;   Ranged = []
    ).

%!  program(+Module, +Model, +Name, -Result) is det.
%
%   Result is `program(Clause, Program)`, both as text.

program(Module, Model, Name, program(Clause, Program)) :-
    Module:options(Options),
    concept_clause(Options, Model, Name, Clause),
    concept_program(Options, Model, Name, Program).

%!  explain(+Module, +Model, +Texts:list, -Verdicts:list) is det.
%
%   A `Verdict-Line` pair for each scene.

explain(Module, Model, Texts, Verdicts) :-
    Module:options(Options),
    maplist(explain_one(Options, Model), Texts, Verdicts).

explain_one(Options, Model, Text, Verdict-Line) :-
    read_example(Options, _, Text, example(_, _, Scene)),
    verdict(Options, Model, Scene, Verdict),
    verdict_text(Verdict, Line).

%!  store(+Module, +Ranged:list, +First:integer, +Texts:list, -Next:integer) is det.
%
%   Indexes scenes, numbering them from First.

store(Module, Ranged, First, Texts, Next) :-
    Module:options(Options),
    option(background(Background), Options),
    findall(Index,
            ( member(Id-Text, Texts),
              text_facts(Id, Text, Facts),
              facts_index(Background, Facts, Index)
            ),
            Indexes),
    store_block(Module, Ranged, Indexes, First, Next).

%!  classify(+Module, +Style, +Budget, +Model, -Signs) is det.
%
%   Signs is as for stored_signs/4. Model is not `none`.

classify(Module, Style, Budget, Model, Signs) :-
    model_description(Style, Model, Description),
    Module:options(Options),
    stored_signs(Module, [budget(Budget)|Options], Description, Signs).

%!  run_export(+Module, +Texts:list, -Labels:list) is det.
%
%   Runs concept/1, which has been loaded into Module, on each scene.

run_export(Module, Texts, Labels) :-
    maplist(run_one(Module), Texts, Labels).

run_one(Module, Id-Text, Label) :-
    text_facts(Id, Text, Facts),
    (   Module:concept(Facts)
    ->  Label = pos
    ;   Label = neg
    ).

%!  read_saved(+ModelText, +StatementsText, -Result) is det.
%
%   Reads a saved model as data. Result is `saved(Model, Statements)`, or `damaged`.

read_saved(ModelText, StatementsText, Result) :-
    (   text_term(ModelText, Model),
        is_model(Model),
        text_term(StatementsText, Stated),
        is_list(Stated),
        ground(Stated)
    ->  background(Stated, Background),
        background_statements(Background, Statements),
        Result = saved(Model, Statements)
    ;   Result = damaged
    ).
