:- module(pylearn_repl_arches,
          [ load_scenes/3,              % +File, -Background, -Scenes
            arches_start/2,             % :Options, -Learner
            arches_step/3,              % +Example, +Learner0, -Learner
            arches_learn/3,             % +File, :Options, -Learner
            arches_show/1,              % +Learner
            arches_match/3,             % +Learner, +Facts, -Match
            arches_explain/2,           % +Learner, +Facts
            arches_export/3             % +Learner, +Name, +File
          ]).
:- autoload(library(apply), [exclude/3, foldl/4, maplist/2]).
:- autoload(library(error), [domain_error/2, must_be/2]).
:- autoload(library(lists), [member/2, reverse/2]).
:- autoload(library(option), [option/2, option/3]).
:- autoload('../arches/export', [concept_program/4]).
:- autoload('../arches/learner', [learn_example/5]).
:- autoload('../arches/links', [background/2, module_statements/2]).
:- autoload('../arches/reading', [check_facts/3, read_scene_file/3]).
:- autoload('../arches/scene', [scene/3]).
:- autoload('../arches/wording', [model_lines/3, step_text/5, verdict/4, verdict_text/2]).

/** <module> ARCHES at the prompt

A learner is the term `arches(Options, Trace, Examples, Model)`, with the latest example first.
Each step gives a new one, so backtracking undoes it. The calling module's kind_of/2, symmetric/1
and update_rule/4 apply.
*/

:- meta_predicate
    arches_start(:, -),
    arches_learn(+, :, -).

%!  load_scenes(+File, -Background:list, -Scenes:list) is det.
%
%   Reads a file of scenes as data. Scenes are its pos/2, neg/2 and scene/2 terms, and Background
%   its kind_of/2 and symmetric/1 terms.

load_scenes(File, Background, Scenes) :-
    read_scene_file(File, Background, Scenes).

%!  arches_start(:Options:list, -Learner) is det.
%
%   A learner that has seen nothing. The options are style(radical|cautious), trace(Boolean),
%   budget(Inferences), and background(Statements) to add to the calling module's.

arches_start(Module:Settings, arches(Options, Trace, [], none)) :-
    must_be(list, Settings),
    maplist(check_option, Settings),
    option(style(Style), Settings, radical),
    must_be(oneof([radical, cautious]), Style),
    option(budget(Budget), Settings, 50 000 000),
    must_be(positive_integer, Budget),
    option(trace(Trace), Settings, false),
    findall(Statement,
            (   (   member(background(Statements), Settings)
                ;   module_statements(Module, Statements)
                ),
                member(Statement, Statements)
            ),
            All),
    background(All, Background),
    Options = [style(Style), budget(Budget), rules(Module), background(Background)].

check_option(Option) :-
    (   memberchk(Option, [style(_), trace(_), budget(_), background(_)])
    ->  true
    ;   domain_error('style(S), trace(B), budget(N) or background(Statements)', Option)
    ).

%!  arches_step(+Example, +Learner0, -Learner) is det.
%
%   Learns from `pos(Id, Facts)` or `neg(Id, Facts)`.
%
%   @error pylearn(no_solution(_)) if no single description fits the examples so far.

arches_step(Labelled, arches(Options, Trace, Examples, Model0),
            arches(Options, Trace, [Example|Examples], Model)) :-
    (   Labelled =.. [Label, Id, Facts],
        memberchk(Label, [pos, neg])
    ->  read_facts(Options, Id, Facts, Scene)
    ;   domain_error('pos(Id, Facts) or neg(Id, Facts)', Labelled)
    ),
    Example = example(Label, Id, Scene),
    learn_example(Options, earlier(Examples), Example, Model0, Step),
    Step = step(_, _, _, Model),
    (   Trace == true
    ->  step_text(Options, Example, Model0, Step, text(_, _, _, _, Text)),
        writeln(Text)
    ;   true
    ).

earlier(LatestFirst, Example) :-
    reverse(LatestFirst, Examples),
    member(Example, Examples).

read_facts(Options, Id, Facts, Scene) :-
    check_facts(Id, Facts, _),
    option(background(Background), Options),
    scene(Background, Facts, Scene).

%!  arches_learn(+File, :Options:list, -Learner) is det.
%
%   Takes a step for each labelled scene in File. The options are those of arches_start/2.

arches_learn(File, Module:Settings, Learner) :-
    load_scenes(File, Background, Scenes),
    exclude(subsumes_term(scene(_, _)), Scenes, Examples),
    arches_start(Module:[background(Background)|Settings], Start),
    foldl(arches_step, Examples, Start, Learner).

%!  arches_show(+Learner) is det.
%
%   Prints the model, one link a line.

arches_show(arches(Options, _, _, Model)) :-
    model_lines(Options, Model, Lines),
    forall(member(Line, Lines), writeln(Line)).

%!  arches_match(+Learner, +Facts:list, -Match:list) is semidet.
%
%   The scene Facts is positive. Match pairs the model's letters with its parts.

arches_match(Learner, Facts, Match) :-
    facts_verdict(Learner, Facts, verdict(Label, Found, _)),
    Label == pos,
    Match = Found.

%!  arches_explain(+Learner, +Facts:list) is det.
%
%   Prints the mapping of a positive scene, or the nearest miss of a negative one.

arches_explain(Learner, Facts) :-
    facts_verdict(Learner, Facts, Verdict),
    Verdict = verdict(Label, _, _),
    verdict_text(Verdict, Text),
    format("~w: ~w~n", [Label, Text]).

facts_verdict(arches(Options, _, _, Model), Facts, Verdict) :-
    read_facts(Options, given, Facts, Scene),
    verdict(Options, Model, Scene, Verdict).

%!  arches_export(+Learner, +Name:atom, +File) is det.
%
%   Writes a program that defines Name(+Facts) and needs nothing else.

arches_export(arches(Options, _, _, Model), Name, File) :-
    concept_program(Options, Model, Name, Text),
    setup_call_cleanup(open(File, write, Out, [encoding(utf8)]), write(Out, Text), close(Out)).

:- multifile user:portray/1.

user:portray(arches([style(Style)|_], _, Examples, _)) :-
    is_list(Examples),
    length(Examples, Count),
    format("<~w arches learner, ~D examples>", [Style, Count]).

:- multifile pylearn_help:topic/3.

pylearn_help:topic(arches, 'arches_learn(File, Options, L)', 'learn from a file of scenes').
pylearn_help:topic(arches, 'arches_start(Options, L)', 'a learner: style(S), trace(true)').
pylearn_help:topic(arches, 'arches_step(pos(Id, Facts), L0, L)', 'learn from one pos or neg scene').
pylearn_help:topic(arches, 'arches_show(L)', 'print the model').
pylearn_help:topic(arches, 'arches_match(L, Facts, Match)', 'the scene is positive').
pylearn_help:topic(arches, 'arches_explain(L, Facts)', 'print the mapping or the nearest miss').
pylearn_help:topic(arches, 'arches_export(L, Name, File)', 'write the model as a program').
pylearn_help:topic(arches, 'load_scenes(File, Background, Scenes)', 'read a file of scenes').
