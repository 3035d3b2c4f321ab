:- module(pylearn_arches_learner,
          [ learn_example/5             % +Options, :Earlier, +Example, +Model0, -Step
          ]).
:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, foldl/5, include/3, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2, subtract/3]).
:- use_module(library(option), [option/2]).
:- use_module(library(ordsets), [ord_add_element/3, ord_memberchk/2, ord_subset/2, ord_subtract/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(blame, [specialise/7, spotless/1, tighten/4]).
:- use_module(description,
              [described/4, embedding/3, model_description/3, with_description/5]).
:- use_module(differences,
              [compare_scene/5, extra_rank/2, scene_description/3, visible_extras/4]).
:- use_module(links, [implied_links/3, links_parts/2, strongest_links/3]).
:- use_module(rules, [generalise/7, may_forbid/2, update/5]).
:- use_module(scene, [scene_links/2, scene_size/2]).
:- use_module(search, [search_description/4, smallest_first/2]).

/** <module> Winston's ARCHES, with revision

The first positive is the model. Each later scene is matched to it, and the differences drive the
update: a positive drops or climbs the links that it lacks, and a near miss makes musts of the
links that it lacks and must-nots of its extras. When that leaves the model at odds with an earlier
scene, the learner starts again from other positives, and at last searches completely.

description.pl says what a model is. Before the first positive, the model is `none`. The options
are style(Style), background(Background), budget(Inferences) and rules(Module).
*/

:- meta_predicate learn_example(+, 1, +, +, -).

%!  learn_example(+Options, :Earlier, +Example, +Model0, -Step) is det.
%
%   Step is `step(Mapping, Differences, Changes, Model)`, where Model is consistent with Example and
%   with each example that call(Earlier, Example) gives. Changes lists `Rule-Change` pairs.
%
%   @error pylearn(no_solution(scenes(Positives, Negatives))) names scenes that nothing fits.
%   @error pylearn(limit(revision(Id, Budget))) if it is not known whether anything does.

learn_example(Options, Earlier, Example, Model0, Step) :-
    Example = example(Label, _, Scene),
    (   Model0 \== none
    ->  update_model(Options, Earlier, Example, Model0, Step)
    ;   Label == neg
    ->  Step = step([], [], [], none)
    ;   first_description(Options, Example, Required),
        history(Earlier, Example, History),
        consistent(Options, History, model(Required, [], []), Guess, _),
        mark_all(Options, History, Guess, Model),
        scene_size(Scene, Count),
        findall(Part-Part, between(1, Count, Part), Mapping),
        Step = step(Mapping, [], [start-start], Model)
    ).

first_description(Options, example(_, Id, Scene), Required) :-
    scene_size(Scene, Count),
    (   Count > 300
    ->  throw(error(pylearn(limit(first_positive(Id, Count, 300))), _))
    ;   option(background(Background), Options),
        scene_description(Background, Scene, Required)
    ).

history(Earlier, Example, history(Example, Positives, Negatives)) :-
    findall(Seen, labelled(Earlier, Example, pos, Seen), Positives),
    findall(Seen, labelled(Earlier, Example, neg, Seen), Negatives).

labelled(Earlier, Example, Label, Seen) :-
    Seen = example(Label, _, _),
    (   call(Earlier, Seen)
    ;   Seen = Example
    ).

update_model(Options, Earlier, Example, Model0, step(Mapping, Differences, Changes, Model)) :-
    Example = example(Label, _, Scene),
    Model0 = model(Required0, _, _),
    option(style(Style), Options),
    model_description(Style, Model0, Description),
    compare_scene(Options, Description, Scene, Mapping, Unmet),
    (   Label == pos
    ->  Differences = Unmet,
        generalise_model(Options, Scene, Mapping, Unmet, Model0, Guess, Guessed)
    ;   inside_extras(Options, Required0, Scene, Mapping, Extras),
        findall(extra(Extra), member(Extra, Extras), Found),
        subtract(Found, Unmet, Further),
        append(Unmet, Further, Differences),
        blame_near_miss(Options, Earlier, Differences, Model0, Guess),
        Guessed = []
    ),
    (   settled(Options, Example, Unmet, Model0)
    ->  Model = Guess,
        Way = repaired
    ;   history(Earlier, Example, History),
        consistent(Options, History, Guess, Model, Way)
    ),
    changes(Way, Options, Guessed, Model0, Model, Changes).

% The example needs no change, and says nothing new about extras that were blamed together.
settled(Options, Example, Unmet, Model) :-
    option(style(Style), Options),
    Example = example(Label, _, _),
    (   Label == pos
    ->  Unmet == [],
        ( Style == radical ; satisfies(Options, radical, Model, Example) )
    ;   Unmet \== [],
        (   member(Difference, Unmet),
            Difference \= extra(_)
        ;   \+ satisfies(Options, cautious, Model, Example)
        )
    ),
    !.

satisfies(Options, Style, Model, Example) :-
    model_description(Style, Model, Description),
    described(Options, Description, [Example], [_]).

                 /*******************************
                 *            GUESSES           *
                 *******************************/

generalise_model(Options, Scene, Mapping, Differences, model(Required0, Musts0, Blames),
                 model(Required, Musts, Blames), Changes) :-
    generalise(Options, Scene, Mapping, Differences, Required0, Required, Changes),
    maplist(follow_changes(Changes), Musts0, Musts).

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

% The links that Scene adds between the model's parts, other than kinds.
inside_extras(Options, Required, Scene, Mapping, Extras) :-
    option(background(Background), Options),
    further_extras(Background, Required, Scene, Mapping, Further),
    findall(Link, ( member([Link], Further), extra_rank([Link], _-inside) ), Links),
    strongest_links(Background, Links, Strongest),
    findall([Link], member(Link, Strongest), Extras).

further_extras(Background, Required, Scene, Mapping, Extras) :-
    visible_extras(Background, Scene, Mapping, Visible),
    implied_links(Background, Required, Implied),
    findall([Link], member(Link, Implied), Known),
    ord_subtract(Visible, Known, Extras).

% A negative that lacks more than half of the links is a far miss, and teaches nothing. Extras are
% blamed here only beside lost links. Alone, they are left to specialise/7.
blame_near_miss(Options, Earlier, Differences, Model0, Model) :-
    Model0 = model(Required, Musts0, Blames0),
    findall(Extra, ( member(extra(Extra), Differences), may_forbid(Options, Extra) ), Extras),
    exclude(subsumes_term(extra(_)), Differences, Lost),
    convlist(blamed_link(Options), Lost, Links),
    length(Lost, Distance),
    length(Required, Size),
    (   Links \== [],
        2 * Distance =< Size + 1,
        ( Extras == [] ; option(style(radical), Options) )
    ->  add_must(Options, Links, Musts0, Musts),
        add_blame(Options, Earlier, Extras, Model0, Blames)
    ;   Musts-Blames = Musts0-Blames0
    ),
    Model = model(Required, Musts, Blames).

blamed_link(Options, Difference, Link) :-
    update(Options, neg, Difference, _, require),
    arg(1, Difference, Link).

add_must(Options, Links, Musts0, Musts) :-
    (   option(style(radical), Options)
    ->  findall([Link], member(Link, Links), Groups, Musts0)
    ;   Groups = [Links|Musts0]
    ),
    minimal_groups(Groups, Musts).

% "At least one of these" adds nothing to the same claim about a subset.
minimal_groups(Groups, Minimal) :-
    exclude(==([]), Groups, Claims),
    sort(Claims, Set),
    exclude(has_subset(Set), Set, Minimal).

has_subset(Groups, Group) :-
    Group = [_, _|_],
    member(Other, Groups),
    Other \== Group,
    ord_subset(Other, Group),
    !.

add_blame(Options, Earlier, Extras, Model, Blames) :-
    Model = model(_, _, Blames0),
    append(Blames0, Blamed),
    subtract(Extras, Blamed, New),
    (   New \== [],
        positives_are_spotless(Options, Earlier, Model)
    ->  sort(New, Group),
        ord_add_element(Blames0, Group, Blames)
    ;   Blames = Blames0
    ).

positives_are_spotless(Options, Earlier, Model) :-
    Model = model(Required, _, _),
    option(background(Background), Options),
    model_description(radical, Model, Description),
    once(call(Earlier, example(pos, _, Sample))),
    with_description(Options, Description, Sample, Test,
                     forall(call(Earlier, example(pos, _, Scene)),
                            ( embedding(Test, Scene, Mapping),
                              further_extras(Background, Required, Scene, Mapping, Extras),
                              spotless(Extras)
                            ))).

% Marks the musts of a new model, by taking each negative as a near miss once more.
mark_all(Options, history(_, Positives, Negatives), Model0, Model) :-
    foldl(mark(Options, among(Positives)), Negatives, Model0, Model).

among(Examples, Example) :-
    member(Example, Examples).

mark(Options, Earlier, example(_, _, Scene), Model0, Model) :-
    Model0 = model(Required, _, _),
    compare_scene(Options, description(Required, []), Scene, Mapping, Lost),
    inside_extras(Options, Required, Scene, Mapping, Extras),
    findall(extra(Extra), member(Extra, Extras), Found),
    append(Lost, Found, Differences),
    blame_near_miss(Options, Earlier, Differences, Model0, Model).

                 /*******************************
                 *           REVISION           *
                 *******************************/

% Model fits the whole history. Way is `repaired` if it keeps the parts of the guess.
consistent(Options, History, model(Required0, Musts0, Blames0), Model, Way) :-
    History = history(_, Positives, Negatives),
    (   specialise(Options, Positives, Negatives, Required0, Blames0, Required, Blames)
    ->  maplist(include(is_in(Required)), Musts0, Groups),
        minimal_groups(Groups, Musts),
        Model-Way = model(Required, Musts, Blames)-repaired
    ;   check_contradiction(History),
        rebuild(Options, History, Required, Blames),
        mark_all(Options, History, model(Required, [], Blames), Model),
        Way = rebuilt
    ).

is_in(Set, Element) :-
    ord_memberchk(Element, Set).

check_contradiction(history(Example, Positives, Negatives)) :-
    Example = example(Label, _, Scene),
    scene_links(Scene, Links),
    (   ( member(Twin, Positives) ; member(Twin, Negatives) ),
        Twin = example(Opposite, _, Other),
        Opposite \== Label,
        scene_links(Other, Links)
    ->  conflict([Twin, Example])
    ;   true
    ).

conflict(Examples) :-
    findall(Id, member(example(pos, Id, _), Examples), Positives),
    findall(Id, member(example(neg, Id, _), Examples), Negatives),
    throw(error(pylearn(no_solution(scenes(Positives, Negatives))), _)).

rebuild(Options, history(_, Positives, Negatives), Required, Blames) :-
    smallest_first(Positives, Sorted),
    limit(3, member(Seed, Sorted)),
    first_description(Options, Seed, First),
    foldl(cover(Options), Sorted, First, General),
    specialise(Options, Positives, Negatives, General, [], Required, Blames),
    !.
rebuild(Options, history(example(_, Id, _), Positives, Negatives), Required, Blames) :-
    search_description(Options, Positives, Negatives, Outcome),
    (   Outcome = found(Description)
    ->  tighten(Options, Positives, Description, Tight),
        (   specialise(Options, Positives, Negatives, Tight, [], Required, Blames)
        ->  true
        ;   Description = description(_, Bans),
            Required = Tight,
            sort(Bans, Blames)
        )
    ;   Outcome = conflict(Examples)
    ->  conflict(Examples)
    ;   option(budget(Budget), Options),
        throw(error(pylearn(limit(revision(Id, Budget))), _))
    ).

cover(Options, example(_, _, Scene), Required0, Required) :-
    compare_scene(Options, description(Required0, []), Scene, Mapping, Differences),
    generalise(Options, Scene, Mapping, Differences, Required0, Required, _).

                 /*******************************
                 *        WHAT HAS CHANGED      *
                 *******************************/

changes(rebuilt, _, _, _, _, [revise-rebuild]).
changes(repaired, Options, Guessed, Model0, Model, Changes) :-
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

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(no_solution(scenes(Positives, Negatives)))) -->
    { atomic_list_concat(Positives, ', ', Wanted),
      atomic_list_concat(Negatives, ', ', Unwanted)
    },
    [ 'no single description fits these scenes: positive ~w; negative ~w. Check their labels. \c
       If the concept has alternatives, use `pylearn learn rules`.'-[Wanted, Unwanted]
    ].
prolog:error_message(pylearn(limit(revision(Id, Budget)))) -->
    [ 'scene ~w does not fit the model, and ~D inferences were too few to find another or to show \c
       that there is none. Check its label, raise the setting budget, or use \c
       `pylearn learn rules`, which allows alternatives and noise.'-[Id, Budget]
    ].
prolog:error_message(pylearn(limit(first_positive(Id, Count, Max)))) -->
    [ 'scene ~w would start a model of ~D parts, and the limit is ~D. Put a smaller positive \c
       first, or use `pylearn learn rules`.'-[Id, Count, Max]
    ].
