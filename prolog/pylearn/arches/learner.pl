:- module(pylearn_arches_learner,
          [ learn_example/5             % +Options, :Earlier, +Example, +Model0, -Step
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, subtract/3, union/3]).
:- use_module(library(option), [option/2]).
:- use_module(library(ordsets), [ord_memberchk/2, ord_subset/2, ord_subtract/3]).
:- use_module(description, [described/4, model_description/3]).
:- use_module(differences, [compare_scene/5, visible_extras/4]).
:- use_module(near_miss, [blame_near_miss/7, mark_near_misses/5]).
:- use_module(revision, [cluttered/2, first_description/3, revise/6]).
:- use_module(rules, [generalise/7, update/5]).
:- use_module(scene, [part_name/3]).

/** <module> Winston's ARCHES, with revision

The first positive is the model. Each later scene is matched to it, and the differences drive the
update: a positive drops or climbs the links that it lacks, and a near miss makes musts of the
links that it lacks and must-nots of its extras. That much is a guess, which revision.pl squares
with the earlier scenes.

description.pl says what a model is. Before the first positive, the model is `none`. The options
are style(Style), background(Background), budget(Inferences) and rules(Module).
*/

:- meta_predicate learn_example(+, 1, +, +, -).

%!  learn_example(+Options, :Earlier, +Example, +Model0, -Step) is det.
%
%   Step is `step(Mapping, Differences, Changes, Model)`, where Model is consistent with Example and
%   with each example that call(Earlier, Example) gives. Changes lists `Rule-Change` pairs. If there
%   is no such model, the errors are those of revise/6.

learn_example(Options, Earlier, Example, Model0, Step) :-
    (   Model0 \== none
    ->  update_model(Options, Earlier, Example, Model0, Step)
    ;   Example = example(pos, _, _)
    ->  start_model(Options, Earlier, Example, Step)
    ;   Step = step([], [], [], none)
    ).

start_model(Options, Earlier, Example, step(Mapping, [], [start-start], Model)) :-
    first_description(Options, Example, Required),
    history(Earlier, Example, Positives-Negatives),
    revise(Options, Example, Positives-Negatives, model(Required, [], []), Unmarked, _),
    mark_near_misses(Options, Positives, Negatives, Unmarked, Model),
    Example = example(_, _, Scene),
    findall(Part-Part, part_name(Scene, Part, _), Mapping).

update_model(Options, Earlier, Example, Model0, step(Mapping, Differences, Changes, Model)) :-
    Example = example(Label, _, Scene),
    option(style(Style), Options),
    model_description(Style, Model0, Description),
    compare_scene(Options, Description, Scene, Mapping, Unmet),
    (   Label == pos
    ->  generalise_model(Options, Scene, Mapping, Unmet, Model0, Guess, Guessed),
        Noticed = Unmet
    ;   blame_near_miss(Options, Earlier, Scene, Mapping-Unmet, Noticed, Model0, Guess),
        Guessed = []
    ),
    (   settled(Label, Options, Example, Unmet, Model0)
    ->  Model-Way = Guess-mended
    ;   history(Earlier, Example, History),
        revise(Options, Example, History, Guess, Model, Way)
    ),
    changes(Way, Options, Guessed, Model0, Model, Changes),
    with_culprits(Options, Scene, Mapping, Changes, Noticed, Differences).

history(Earlier, Example, Positives-Negatives) :-
    findall(Seen, labelled(Earlier, Example, pos, Seen), Positives),
    findall(Seen, labelled(Earlier, Example, neg, Seen), Negatives).

labelled(Earlier, Example, Label, Seen) :-
    Seen = example(Label, _, _),
    (   call(Earlier, Seen)
    ;   Seen = Example
    ).

generalise_model(Options, Scene, Mapping, Differences, model(Required0, Musts0, Blames), Guess,
                 Changes) :-
    (   cluttered(Required0, Differences)
    ->  Guess-Changes = none-[]
    ;   generalise(Options, Scene, Mapping, Differences, Required0, Required, Changes),
        maplist(follow_changes(Changes), Musts0, Musts),
        Guess = model(Required, Musts, Blames)
    ).

follow_changes(Changes, Group0, Group) :-
    findall(Link,
            ( member(Old, Group0),
              (   memberchk(_-replace(Old, Links), Changes)
              ->  member(Link, Links)
              ;   Link = Old
              )
            ),
            Found),
    sort(Found, Group).

% The model has the example right, whichever of the extras that were blamed together matter.
settled(pos, Options, Example, [], Model) :-
    (   option(style(radical), Options)
    ->  true
    ;   satisfies(Options, radical, Model, Example)
    ).
settled(neg, Options, Example, [First|_], Model) :-
    (   First = extra(_)
    ->  \+ satisfies(Options, cautious, Model, Example)
    ;   true
    ).

satisfies(Options, Style, Model, Example) :-
    model_description(Style, Model, Description),
    described(Options, Description, [Example], [_]).

                 /*******************************
                 *        WHAT HAS CHANGED      *
                 *******************************/

changes(rebuilt, _, _, _, _, [revise-rebuild]).
changes(mended, Options, Guessed, Model0, Model, Changes) :-
    findall(Change, change(Options, Guessed, Model0, Model, Change), Changes).

change(_, Guessed, model(_, Musts, _), _, Change) :-
    member(Rule-replace(Link, Links), Guessed),
    (   Links == [],
        memberchk([Link], Musts),
        Change = revise-release(Link)
    ;   Change = Rule-replace(Link, Links)
    ).
change(_, Guessed, model(Required0, _, _), model(Required, _, _), revise-restore(Link)) :-
    ord_subtract(Required, Required0, New),
    member(Link, New),
    \+ ( member(_-replace(_, Links), Guessed), memberchk(Link, Links) ).
change(Options, Guessed, model(_, Musts0, _), model(_, Musts, _), Rule-require(Group)) :-
    member(Group, Musts),
    \+ ord_memberchk(Group, Musts0),
    \+ ( member(_-replace(_, Links), Guessed), Links \== [], ord_subset(Group, Links) ),
    Group = [Link|_],
    update(Options, neg, missing(Link), Rule, _).
change(Options, _, Model0, Model, Change) :-
    option(style(Style), Options),
    model_description(Style, Model0, description(_, Bans0)),
    model_description(Style, Model, description(_, Bans)),
    (   subtract(Bans0, Bans, Lifted),
        member(Ban, Lifted),
        Change = revise-allow(Ban)
    ;   subtract(Bans, Bans0, Imposed),
        member(Ban, Imposed),
        Ban = [Extra|_],
        update(Options, neg, extra(Extra), Rule, _),
        Change = Rule-forbid(Ban)
    ).

% A scene has too many links to outside parts, and narrower kinds, to list any but those blamed.
with_culprits(Options, Scene, Mapping, Changes, Noticed, Differences) :-
    option(background(Background), Options),
    findall(extra(Extra),
            ( member(_-forbid(Ban), Changes),
              visible_extras(Background, Scene, Mapping, Visible),
              member(Extra, Ban),
              ord_memberchk(Extra, Visible)
            ),
            Culprits),
    union(Noticed, Culprits, Differences).
