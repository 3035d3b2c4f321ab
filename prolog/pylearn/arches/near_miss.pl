:- module(pylearn_arches_near_miss,
          [ blame_near_miss/7,          % +Options, :Earlier, +Scene, +Comparison, ...
            mark_near_misses/5,         % +Options, +Positives, +Negatives, +Model0, -Model
            minimal_groups/2            % +Groups, -Minimal
          ]).
:- use_module(library(apply), [convlist/3, exclude/3, foldl/4]).
:- use_module(library(lists), [append/2, append/3, member/2, subtract/3]).
:- use_module(library(option), [option/2]).
:- use_module(library(ordsets), [ord_add_element/3, ord_subset/2]).
:- use_module(description, [embedding/3, model_description/3, with_description/5]).
:- use_module(differences,
              [compare_scene/5, extra_rank/2, further_extras/5, only_kinds/1, required_extras/3]).
:- use_module(links, [strongest_links/3]).
:- use_module(rules, [may_forbid/2, update/5]).

/** <module> What a near miss teaches when the model already rejects it

The links that it lacks become musts. The radical style forbids its extra links too, until some
positive shows that extra links can be harmless. The cautious style learns nothing from a scene that
differs in both ways. A negative that lacks more than half of the links is a far miss, and teaches
nothing. One that lacks none is left to blame.pl.
*/

:- meta_predicate blame_near_miss(+, 1, +, +, -, +, -).

%!  blame_near_miss(+Options, :Earlier, +Scene, +Comparison, -Differences, +Model0, -Model) is det.
%
%   Comparison is `Mapping-Unmet`, from compare_scene/5. Differences adds to Unmet the links that
%   Scene has between the model's parts, and the model has not.

blame_near_miss(Options, Earlier, Scene, Mapping-Unmet, Differences,
                Model0, model(Required, Musts, Blames)) :-
    Model0 = model(Required, Musts0, Blames0),
    inside_extras(Options, Required, Scene, Mapping, Found),
    subtract(Found, Unmet, Further),
    append(Unmet, Further, Differences),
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
    ).

inside_extras(Options, Required, Scene, Mapping, Differences) :-
    option(background(Background), Options),
    required_extras(Background, Required, Known),
    further_extras(Background, Known, Scene, Mapping, Further),
    findall(Link, ( member([Link], Further), extra_rank([Link], _-inside) ), Links),
    strongest_links(Background, Links, Strongest),
    findall(extra([Link]), member(Link, Strongest), Differences).

blamed_link(Options, Difference, Link) :-
    update(Options, neg, Difference, _, require),
    arg(1, Difference, Link).

add_must(Options, Links, Musts0, Musts) :-
    (   option(style(radical), Options)
    ->  findall([Link], member(Link, Links), Groups, Musts0)
    ;   Groups = [Links|Musts0]
    ),
    minimal_groups(Groups, Musts).

%!  minimal_groups(+Groups:list, -Minimal:ordset) is det.
%
%   Drops empty groups, and supersets: "at least one of these" follows from the same of a subset.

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
        positives_add_nothing(Options, Earlier, Model)
    ->  sort(New, Group),
        ord_add_element(Blames0, Group, Blames)
    ;   Blames = Blames0
    ).

positives_add_nothing(Options, Earlier, Model) :-
    Model = model(Required, _, _),
    option(background(Background), Options),
    required_extras(Background, Required, Known),
    model_description(radical, Model, Description),
    once(call(Earlier, example(pos, _, Sample))),
    with_description(Options, Description, Sample, Test,
                     forall(call(Earlier, example(pos, _, Scene)),
                            ( embedding(Test, Scene, Mapping),
                              further_extras(Background, Known, Scene, Mapping, Extras),
                              only_kinds(Extras)
                            ))).

%!  mark_near_misses(+Options, +Positives:list, +Negatives:list, +Model0, -Model) is det.
%
%   Finds the musts of a new model, by going through the negatives once more.

mark_near_misses(Options, Positives, Negatives, Model0, Model) :-
    foldl(mark(Options, among(Positives)), Negatives, Model0, Model).

among(Examples, Example) :-
    member(Example, Examples).

mark(Options, Earlier, example(_, _, Scene), Model0, Model) :-
    Model0 = model(Required, _, _),
    compare_scene(Options, description(Required, []), Scene, Mapping, Lost),
    blame_near_miss(Options, Earlier, Scene, Mapping-Lost, _, Model0, Model).
