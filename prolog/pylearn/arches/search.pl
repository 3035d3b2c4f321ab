:- module(pylearn_arches_search,
          [ search_description/4,       % +Options, +Latest, +History, -Outcome
            smallest_first/2            % +Examples, -Sorted
          ]).
:- use_module(library(apply),
              [exclude/3, foldl/4, include/3, maplist/2, maplist/3, maplist/4, partition/4]).
:- use_module(library(lists), [append/2, append/3, intersection/3, member/2, nth1/3, select/3]).
:- use_module(library(option), [option/2]).
:- use_module(library(ordsets), [ord_add_element/3, ord_memberchk/2, ord_subtract/3, ord_union/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(description,
              [described/4, describes/2, embeddings/3, mapped_link/3, with_description/5]).
:- use_module(differences, [holds_under/3, scene_description/3, visible_extras/4]).
:- use_module(links,
              [bare_part/2, implied_links/3, links_parts/2, strongest_links/3, weaker_links/3]).
:- use_module(nearest, [nearest_mapping/6]).
:- use_module(rules, [may_forbid/2]).
:- use_module(scene, [link_holds/2, part_name/3, scene_links/2]).

/** <module> The complete search, for when guesses have failed

Any description that fits holds in one chosen positive, the seed, so it can be stated over the
seed's parts. Start from the empty description. While it describes a negative, map the whole seed
to that negative: a description that fits must use one of their differences. Try each that keeps
the positives, depth first. A branch never uses a difference that an earlier one has tried.

Any negative will do, under any mapping, so take the one with the fewest differences. Negatives that
have led to dead ends are preferred, and the search starts again now and then to put them first.

A ban on outside parts is the one thing that a later step can weaken, by bringing a part inside.
The first pass, `quick`, overlooks that. The `thorough` pass makes the search complete.
*/

%!  search_description(+Options, +Latest, +History, -Outcome) is det.
%
%   History is `Positives-Negatives`, and some description fits all of it but Latest. Outcome is
%   `found(Description)`; `conflict(Examples)`, a few that no description fits; or `unknown` if the
%   budget ran out. The seed is the positive nearest a negative Latest, and otherwise the smallest.

search_description(Options, Latest, Positives-Negatives, Outcome) :-
    smallest_first(Positives, Sorted),
    (   Latest = example(neg, _, _)
    ->  sorted_by(distance_from(Options, Latest), Sorted, Seeds)
    ;   Seeds = Sorted
    ),
    append(Seeds, Negatives, Examples),
    option(budget(Budget), Options),
    bounded_search(Options, Budget, Examples, Result),
    (   Result = conflict(Used)
    ->  length(Used, Count),
        Share is Budget // (4 * Count) + 1,
        foldl(leave_out(Options, Share), Used, Used, Needed),
        append(Positives, Negatives, All),
        intersection(All, Needed, InOrder),
        Outcome = conflict(InOrder)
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

% The first example is the seed, so this fails if there is no positive. Notes is a trie, for what
% must outlast backtracking. Its keys name examples by number, since their names may repeat.
search(Options, Examples, Outcome) :-
    findall(example(Label, Number, Scene),
            nth1(Number, Examples, example(Label, _, Scene)),
            Numbered),
    partition(subsumes_term(example(pos, _, _)), Numbered, Positives, Negatives0),
    Positives = [First|_],
    First = example(_, _, Seed),
    option(background(Background), Options),
    scene_description(Background, Seed, Links),
    sorted_by(distance(Options, First), Negatives0, Negatives),
    trie_new(Notes),
    Problem = problem(Options, Seed, Links, Positives-Negatives, Notes),
    (   member(Pass, [quick, thorough]),
        restarting(10, Pass-Problem, Description)
    ->  Outcome = found(Description)
    ;   used(Notes, First),
        findall(Example, ( nth1(Number, Examples, Example), was_used(Notes, Number) ), Conflict),
        Outcome = conflict(Conflict)
    ).

% Each run may meet three times the dead ends of the one before.
restarting(DeadEnds, Search, Description) :-
    Search = _-problem(_, _, _, _-Negatives, Notes),
    add_count(Notes, run, 1),
    trie_update(Notes, dead_ends_left, DeadEnds),
    More is 3 * DeadEnds,
    catch(refine(Negatives, Search, description([], []), [], Description),
          restart,
          restarting(More, Search, Description)).

% Fails, unless it is time to restart.
dead_end(Notes, example(_, Number, _)) :-
    add_count(Notes, dead_ends(Number), 1),
    add_count(Notes, dead_ends_left, -1),
    count(Notes, dead_ends_left, 0),
    throw(restart).

% The last run is the whole proof of a conflict, so only the examples that it used count.
used(Notes, example(_, Number, _)) :-
    count(Notes, run, Run),
    trie_update(Notes, used(Number), Run).

was_used(Notes, Number) :-
    count(Notes, run, Run),
    count(Notes, used(Number), Run).

count(Notes, Key, Count) :-
    (   trie_lookup(Notes, Key, Noted)
    ->  Count = Noted
    ;   Count = 0
    ).

add_count(Notes, Key, Amount) :-
    count(Notes, Key, Before),
    After is Before + Amount,
    trie_update(Notes, Key, After).

%!  smallest_first(+Examples:list, -Sorted:list) is det.
%
%   Sorts by the number of links, so that scenes without stray parts tend to come first.

smallest_first(Examples, Sorted) :-
    sorted_by(link_count, Examples, Sorted).

sorted_by(Key, List, Sorted) :-
    map_list_to_pairs(Key, List, Keyed),
    keysort(Keyed, Pairs),
    pairs_values(Pairs, Sorted).

link_count(example(_, _, Scene), Count) :-
    scene_links(Scene, Links),
    length(Links, Count).

distance(Options, example(_, _, Seed), example(_, _, Negative), Distance) :-
    option(background(Background), Options),
    scene_description(Background, Seed, Links),
    steps(quick-problem(Options, Seed, Links, _, _), [], Negative, Steps),
    length(Steps, Distance).

distance_from(Options, Negative, Positive, Distance) :-
    distance(Options, Positive, Negative, Distance).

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
    Search = _-problem(Options, _, _, _, Notes),
    check_budget(Options),
    narrowest_choice(Search, Description0, [Miss|Misses], Tried0, Chosen-Steps),
    used(Notes, Chosen),
    maplist(branches(Search, Description0, [Miss|Misses]), Steps, Nested, Hopeless),
    append(Nested, Branches),
    append(Hopeless, Pruned),
    ord_union(Tried0, Pruned, Tried),
    keysort(Branches, Sorted),
    pairs_values(Sorted, Ordered),
    (   Ordered == []
    ->  dead_end(Notes, Chosen)
    ;   explore(Ordered, Search, Tried, Description)
    ).

% Of a few mappings into a few of Misses, the one that leaves fewest steps to try.
narrowest_choice(Search, Description, Misses, Tried, Chosen-Steps) :-
    Search = _-problem(Options, Seed, _, _, Notes),
    sorted_by(ease(Notes), Misses, Hardest),
    with_description([embeddings(4)|Options], Description, Seed, Test,
                     findall(Width-(Position-Open),
                             ( limit(4, nth1(Position, Hardest, Miss)),
                               noted_steps(Search, Test, Miss, All),
                               ord_subtract(All, Tried, Open),
                               length(Open, Count),
                               ease(Notes, Miss, Ease),
                               Width is Count * Ease
                             ),
                             Choices)),
    keysort(Choices, [_-(Best-Steps)|_]),
    nth1(Best, Hardest, Chosen).

ease(Notes, example(_, Number, _), Ease) :-
    count(Notes, dead_ends(Number), DeadEnds),
    Ease is 1 / sqrt(1 + DeadEnds).

noted_steps(Search, Test, example(_, Number, Scene), Steps) :-
    Search = Pass-problem(_, _, _, _, Notes),
    embeddings(Test, Scene, Mappings),
    member(Mapping, Mappings),
    Key = steps(Pass, Number, Mapping),
    (   trie_lookup(Notes, Key, Steps)
    ->  true
    ;   steps(Search, Mapping, Scene, Steps),
        trie_insert(Notes, Key, Steps)
    ).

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

keeps_positives(problem(Options, Seed, _, Positives-_, Notes), Description) :-
    check_budget(Options),
    with_description(Options, Description, Seed, Test,
                     forall(member(Positive, Positives), kept(Test, Notes, Positive))).

kept(Test, Notes, Positive) :-
    (   describes(Test, Positive)
    ->  true
    ;   used(Notes, Positive),
        fail
    ).
