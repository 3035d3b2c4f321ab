:- module(pylearn_arches_search,
          [ search_description/4,       % +Options, +Positives, +Negatives, -Outcome
            smallest_first/2            % +Examples, -Sorted
          ]).
:- use_module(library(apply),
              [exclude/3, foldl/4, include/3, maplist/2, maplist/3, maplist/4, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2, select/3]).
:- use_module(library(nb_set), [add_nb_set/2, add_nb_set/3, empty_nb_set/1]).
:- use_module(library(option), [option/2]).
:- use_module(library(ordsets), [ord_add_element/3, ord_memberchk/2, ord_subtract/3, ord_union/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(description,
              [described/4, describes/2, embedding/3, mapped_link/3, with_description/5]).
:- use_module(differences, [holds_under/3, scene_description/3, visible_extras/4]).
:- use_module(links,
              [bare_part/2, implied_links/3, links_parts/2, strongest_links/3, weaker_links/3]).
:- use_module(nearest, [nearest_mapping/6]).
:- use_module(rules, [may_forbid/2]).
:- use_module(scene, [link_holds/2, part_name/3, scene_links/2]).

/** <module> The complete search, for when guesses have failed

Any description that fits holds in the smallest positive, the seed, so it can be stated over the
seed's parts. Start from the empty description. While it describes a negative, map the whole seed
to that negative: a description that fits must use one of their differences. Try each that keeps
the positives, depth first. A branch never uses a difference that an earlier one has tried.

A ban on outside parts is the one thing that a later step can weaken, by bringing a part inside.
The first pass, `quick`, overlooks that. The `thorough` pass makes the search complete.
*/

%!  search_description(+Options, +Positives:list, +Negatives:list, -Outcome) is det.
%
%   Outcome is `found(Description)`; `conflict(Examples)`, a few that no description fits; or
%   `unknown` if the budget ran out.

search_description(Options, Positives, Negatives, Outcome) :-
    option(budget(Budget), Options),
    append(Positives, Negatives, Examples),
    bounded_search(Options, Budget, Examples, Result),
    (   Result = conflict(Used)
    ->  length(Used, Count),
        Share is Budget // (4 * Count) + 1,
        foldl(leave_out(Options, Share), Used, Used, Needed),
        Outcome = conflict(Needed)
    ;   Outcome = Result
    ).

leave_out(Options, Budget, Example, Conflict0, Conflict) :-
    (   select(Example, Conflict0, Others),
        bounded_search(Options, Budget, Others, conflict(Smaller))
    ->  Conflict = Smaller
    ;   Conflict = Conflict0
    ).

bounded_search(Options, Budget, Examples, Outcome) :-
    statistics(inferences, Now),
    Deadline is Now + Budget,
    catch(search([deadline(Deadline)|Options], Examples, Outcome),
          out_of_budget,
          Outcome = unknown).

check_budget(Options) :-
    option(deadline(Deadline), Options),
    statistics(inferences, Now),
    (   Now > Deadline
    ->  throw(out_of_budget)
    ;   true
    ).

% Fails if there is no positive.
search(Options, Examples, Outcome) :-
    smallest_first(Examples, Sorted),
    partition(subsumes_term(example(pos, _, _)), Sorted, Positives, Negatives0),
    Positives = [First|_],
    First = example(_, _, Seed),
    option(background(Background), Options),
    scene_description(Background, Seed, Links),
    empty_nb_set(Used),
    used(Used, First),
    Problem = problem(Options, Seed, Links, Positives-Negatives, Used),
    map_list_to_pairs(distance(Problem), Negatives0, Keyed),
    keysort(Keyed, ByDistance),
    pairs_values(ByDistance, Negatives),
    (   member(Pass, [quick, thorough]),
        refine(Negatives, Pass-Problem, description([], []), [], Description)
    ->  Outcome = found(Description)
    ;   include(was_used(Used), Examples, Conflict),
        Outcome = conflict(Conflict)
    ).

%!  smallest_first(+Examples:list, -Sorted:list) is det.
%
%   Sorts by the number of links, so that scenes without stray parts tend to come first.

smallest_first(Examples, Sorted) :-
    map_list_to_pairs(link_count, Examples, Keyed),
    keysort(Keyed, Pairs),
    pairs_values(Pairs, Sorted).

link_count(example(_, _, Scene), Count) :-
    scene_links(Scene, Links),
    length(Links, Count).

distance(Problem, example(_, _, Scene), Distance) :-
    steps(quick-Problem, [], Scene, Steps),
    length(Steps, Distance).

used(Used, example(Label, Id, _)) :-
    add_nb_set(Label-Id, Used).

was_used(Used, example(Label, Id, _)) :-
    add_nb_set(Label-Id, Used, false).

% Description0 describes all the positives, and the negatives in the first argument. Others may have
% slipped back in since a ban on outside parts ruled them out.
refine([], Search, Description0, Tried, Description) :-
    Search = _-problem(Options, _, _, _-Negatives, _),
    described(Options, Description0, Negatives, Misses),
    (   Misses == []
    ->  Description = Description0
    ;   refine(Misses, Search, Description0, Tried, Description)
    ).
refine([Miss|Misses], Search, Description0, Tried0, Description) :-
    Search = _-problem(Options, _, _, _, Used),
    check_budget(Options),
    used(Used, Miss),
    Miss = example(_, _, Scene),
    with_description(Options, Description0, Scene, Test, embedding(Test, Scene, Mapping)),
    steps(Search, Mapping, Scene, All),
    ord_subtract(All, Tried0, Steps),
    maplist(branches(Search, Description0, [Miss|Misses]), Steps, Nested, Hopeless),
    append(Nested, Branches),
    append(Hopeless, Pruned),
    ord_union(Tried0, Pruned, Tried),
    keysort(Branches, Sorted),
    pairs_values(Sorted, Ordered),
    explore(Ordered, Search, Tried, Description).

explore([branch(Step, Next, Misses)|Branches], Search, Tried0, Description) :-
    (   refine(Misses, Search, Next, Tried0, Description)
    ;   (   memberchk(branch(Step, _, _), Branches)
        ->  Tried = Tried0
        ;   ord_add_element(Tried0, Step, Tried)
        ),
        explore(Branches, Search, Tried, Description)
    ).

% Steps are the differences between the seed and Scene, as require(Link) and forbid(Extra).
steps(Search, Fixed, Scene, Steps) :-
    Search = _-problem(Options, _, Links, _, _),
    option(background(Background), Options),
    nearest_mapping(Background, Links, Scene, Fixed, 10, Mapping),
    findall(require(Link), weakest_lost(Background, Links, Scene, Mapping, Link), Required),
    findall(forbid(Extra),
            ( new_extra(Search, Fixed, Scene, Mapping, Extra), may_forbid(Options, Extra) ),
            Forbidden),
    append(Required, Forbidden, All),
    sort(All, Steps).

weakest_lost(Background, Links, Scene, Mapping, Link) :-
    implied_links(Background, Links, Implied),
    exclude(holds_under(Scene, Mapping), Implied, Lost),
    member(Link, Lost),
    weaker_links(Background, Link, Weaker),
    \+ ( member(Other, Weaker), ord_memberchk(Other, Lost) ).

% A part of the seed that is not in the description yet may end up outside it.
new_extra(Pass-problem(Options, Seed, _, _, _), Fixed, Scene, Mapping0, Extra) :-
    option(background(Background), Options),
    findall(Part-Part, part_name(Seed, Part, _), Identity0),
    (   Mapping-Identity = Mapping0-Identity0
    ;   Pass == thorough,
        select(Left-_, Mapping0, Mapping),
        \+ memberchk(Left-_, Fixed),
        select(Left-Left, Identity0, Identity)
    ),
    visible_extras(Background, Scene, Mapping, Theirs),
    visible_extras(Background, Seed, Identity, Ours),
    ord_subtract(Theirs, Ours, Extras),
    member(Extra, Extras).

% Branches are keyed by their promise. Hopeless is [Step] if no refinement can use Step.
branches(Search, Description0, Misses0, Step, Branches, Hopeless) :-
    Search = Pass-Problem,
    Problem = problem(Options, _, _, _, _),
    apply_step(Step, Problem, Description0, Description),
    (   keeps_positives(Problem, Description)
    ->  Nexts = [Description],
        Hopeless = []
    ;   Description = description(Required, Bans),
        partition(names_outside, Bans, [_|_], Inside),
        keeps_positives(Problem, description(Required, Inside))
    ->  findall(Next, ( Pass == thorough, widened(Problem, 0, Description, Next) ), Nexts),
        Hopeless = []
    ;   Nexts = [],
        Hopeless = [Step]
    ),
    maplist(branch(Options, Step, Misses0), Nexts, Branches).

branch(Options, Step, Misses0, Next, Count-Size-branch(Step, Next, Misses)) :-
    described(Options, Next, Misses0, Misses),
    length(Misses, Count),
    Next = description(Required, _),
    links_parts(Required, Parts),
    length(Parts, Size).

% A ban needs its own parts, and those of the seed that would break it from outside.
apply_step(require(Link), Problem, description(Required0, Bans), description(Required, Bans)) :-
    require(Problem, [Link], Required0, Required).
apply_step(forbid(Extra), Problem, description(Required0, Bans),
           description(Required, [[Extra]|Bans])) :-
    Problem = problem(_, Seed, _, _, _),
    links_parts(Extra, Named),
    findall(Part-Part, member(Part, Named), Identity),
    findall(Part,
            ( maplist(mapped_link([outside-Part|Identity]), Extra, Links),
              maplist(link_holds(Seed), Links),
              nonvar(Part)
            ),
            Parts, Named),
    maplist(bare_part, Parts, Bare),
    require(Problem, Bare, Required0, Required).

require(problem(Options, _, _, _, _), Links, Required0, Required) :-
    option(background(Background), Options),
    append(Links, Required0, All),
    strongest_links(Background, All, Required).

names_outside([[_-Parts|_]]) :-
    memberchk(outside, Parts).

% Brings in parts of the seed, numbered above After, until the positives are kept.
widened(Problem, After, description(Required0, Bans), Description) :-
    Problem = problem(_, Seed, _, _, _),
    links_parts(Required0, Parts),
    part_name(Seed, Part, _),
    Part > After,
    \+ ord_memberchk(Part, Parts),
    bare_part(Part, Bare),
    require(Problem, [Bare], Required0, Required),
    (   keeps_positives(Problem, description(Required, Bans))
    ->  Description = description(Required, Bans)
    ;   widened(Problem, Part, description(Required, Bans), Description)
    ).

keeps_positives(problem(Options, Seed, _, Positives-_, Used), Description) :-
    check_budget(Options),
    with_description(Options, Description, Seed, Test,
                     forall(member(Positive, Positives), kept(Test, Used, Positive))).

kept(Test, Used, Positive) :-
    (   describes(Test, Positive)
    ->  true
    ;   used(Used, Positive),
        fail
    ).
