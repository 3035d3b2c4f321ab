:- module(pylearn_arches_revision,
          [ revise/6,                   % +Options, +Example, +History, +Guess, -Model, -Way
            cluttered/2,                % +Required, +Differences
            first_description/3         % +Options, +Example, -Required
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2]).
:- use_module(library(ordsets), [ord_intersection/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(blame, [specialise/7, tighten/4]).
:- use_module(differences, [compare_scene/5, scene_description/3]).
:- use_module(growth, [grown_links/4]).
:- use_module(links, [links_parts/2]).
:- use_module(near_miss, [mark_near_misses/5, minimal_groups/2]).
:- use_module(rules, [generalise/7]).
:- use_module(scene, [part_name/3, scene_links/2, scene_size/2]).
:- use_module(search, [search_description/4, smallest_first/2]).

/** <module> Keeping the model consistent with every example

Four ways, cheapest first: keep the guess's mappings and assign blame afresh; generalise again from
the smallest positives; grow a description from one part; search completely.
*/

%!  revise(+Options, +Example, +History, +Guess, -Model, -Way) is det.
%
%   Model fits History, which is `Positives-Negatives` and includes Example, the latest. Guess is a
%   model whose required links hold in every positive, or `none`. Way is `mended` if Model keeps
%   Guess's parts, and `rebuilt` if not.
%
%   @error pylearn(no_solution(scenes(Positives, Negatives, Why))) names scenes that nothing fits.
%   @error pylearn(limit(revision(Id, Budget))) if it is not known whether anything does.

revise(Options, Example, History, Guess, Model, Way) :-
    (   mended(Options, History, Guess, Mended)
    ->  (   strained(History, Guess, Mended, Groups),
            fresh_model(Options, History, Fewer, Fresh),
            2 * Fewer < Groups
        ->  marked(Options, History, Fresh, Model),
            Way = rebuilt
        ;   Model-Way = Mended-mended
        )
    ;   check_contradiction(Example, History),
        (   fresh_model(Options, History, _, Fresh)
        ->  true
        ;   searched_model(Options, Example, History, Fresh)
        ),
        marked(Options, History, Fresh, Model),
        Way = rebuilt
    ).

mended(Options, Positives-Negatives, model(Required0, Musts0, Blames0),
       model(Required, Musts, Blames)) :-
    specialise(Options, Positives, Negatives, Required0, Blames0, Required, Blames),
    maplist(ord_intersection(Required), Musts0, Groups),
    minimal_groups(Groups, Musts).

% Must-nots that keep piling up are a sign that the model has lost the concept's own links. A fresh
% start is costly, so it is tried each time that they double.
strained([_, _, _, _|_]-_, model(_, _, Blames0), model(_, _, Blames), Groups) :-
    length(Blames0, Before),
    length(Blames, Groups),
    Groups >= 4,
    msb(Groups) > msb(max(1, Before)).

marked(Options, Positives-Negatives, Unmarked, Model) :-
    mark_near_misses(Options, Positives, Negatives, Unmarked, Model).

%!  cluttered(+Required:ordset, +Differences:list) is semidet.
%
%   The description is large, and a positive lacks over a fifth of it. What is left would be chance.

cluttered(Required, Differences) :-
    links_parts(Required, Parts),
    length(Parts, Count),
    Count > 10,
    include(subsumes_term(missing(_)), Differences, Missing),
    length(Missing, Lost),
    length(Required, Size),
    5 * Lost > Size.

%!  first_description(+Options, +Example, -Required:ordset) is det.
%
%   The links of a positive, as a model to start from.

first_description(Options, example(_, Id, Scene), Required) :-
    scene_size(Scene, Count),
    (   Count > 300
    ->  throw(error(pylearn(limit(first_positive(Id, Count, 300))), _))
    ;   option(background(Background), Options),
        scene_description(Background, Scene, Required)
    ).

check_contradiction(Example, Positives-Negatives) :-
    Example = example(Label, _, Scene),
    scene_links(Scene, Links),
    (   ( member(Twin, Positives) ; member(Twin, Negatives) ),
        Twin = example(Opposite, _, Other),
        Opposite \== Label,
        scene_links(Other, Links)
    ->  findall(Name, limit(12, part_name(Scene, _, Name)), Names),
        conflict([Twin, Example], twins(Names))
    ;   true
    ).

conflict(Examples, Why) :-
    findall(Id, member(example(pos, Id, _), Examples), Positives),
    findall(Id, member(example(neg, Id, _), Examples), Negatives),
    throw(error(pylearn(no_solution(scenes(Positives, Negatives, Why))), _)).

% Of the models that a fresh start gives, the one with the fewest Groups of blame.
fresh_model(Options, Positives-Negatives, Groups, Model) :-
    smallest_first(Positives, Sorted),
    findall(Count-model(Required, [], Blames),
            ( fresh_links(Options, Sorted, Negatives, Links),
              specialise(Options, Positives, Negatives, Links, [], Required, Blames),
              length(Blames, Count)
            ),
            Models),
    keysort(Models, [Groups-Model|_]).

fresh_links(Options, Positives, _, Links) :-
    limit(3, member(Seed, Positives)),
    catch(first_description(Options, Seed, First), error(pylearn(limit(_)), _), fail),
    foldl(cover(Options), Positives, First, Links).
fresh_links(Options, Positives, Negatives, Links) :-
    grown_links(Options, Positives, Negatives, Grown),
    tighten(Options, Positives, description(Grown, []), Links).

cover(Options, example(_, _, Scene), Required0, Required) :-
    compare_scene(Options, description(Required0, []), Scene, Mapping, Differences),
    \+ cluttered(Required0, Differences),
    generalise(Options, Scene, Mapping, Differences, Required0, Required, _).

searched_model(Options, Example, Positives-Negatives, model(Required, [], Blames)) :-
    search_description(Options, Example, Positives-Negatives, Outcome),
    (   Outcome = found(Description)
    ->  tighten(Options, Positives, Description, Tight),
        (   specialise(Options, Positives, Negatives, Tight, [], Required, Blames)
        ->  true
        ;   Description = description(_, Bans),
            Required = Tight,
            sort(Bans, Blames)
        )
    ;   Outcome = conflict(Examples)
    ->  conflict(Examples, language)
    ;   Example = example(_, Id, _),
        option(budget(Budget), Options),
        throw(error(pylearn(limit(revision(Id, Budget))), _))
    ).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(no_solution(scenes(Positives, Negatives, Why)))) -->
    { atomic_list_concat(Positives, ', ', Wanted),
      atomic_list_concat(Negatives, ', ', Unwanted)
    },
    [ 'no single description fits these scenes: positive ~w; negative ~w. '-[Wanted, Unwanted] ],
    conflict_cause(Why),
    [ 'Check their labels. If the concept has alternatives, use `pylearn learn rules`.' ].
prolog:error_message(pylearn(limit(revision(Id, Budget)))) -->
    [ 'scene ~w does not fit the model, and ~D inferences were too few to find another or to show \c
       that there is none. Check its label and earlier ones, raise the setting budget, or use \c
       `pylearn learn rules`, which allows alternatives and noise.'-[Id, Budget]
    ].
prolog:error_message(pylearn(limit(first_positive(Id, Count, Max)))) -->
    [ 'scene ~w would start a model of ~D parts, and the limit is ~D. Put a smaller positive \c
       first, or use `pylearn learn rules`.'-[Id, Count, Max]
    ].

conflict_cause(language) -->
    [].
conflict_cause(twins(Names)) -->
    [ 'They differ at most in the names of their parts, such as ~W. If a value is among those, \c
       give each real part a kind with is_a/2. '-[Names, [quoted(true), spacing(next_argument)]]
    ].
