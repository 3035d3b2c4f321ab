:- module(pylearn_arches_wording,
          [ model_links/3,              % +Options, +Model, -Links
            model_lines/3,              % +Options, +Model, -Lines
            step_text/5,                % +Options, +Example, +Model0, +Step, -Text
            verdict/4,                  % +Options, +Model, +Scene, -Verdict
            verdict_text/2,             % +Verdict, -Text
            data_text/3,                % +Bindings, +Term, -Text
            part_letter/2               % +Part, -Letter
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(option), [option/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(description, [mapped_link/3, model_description/3]).
:- use_module(differences, [compare_scene/5]).
:- use_module(links, [link_fact/3, links_parts/2, mirror/3]).
:- use_module(scene, [link_holds/2, part_name/3]).

/** <module> Models, steps and verdicts in words

The model's parts are called A, B, C..., and a part outside it is called Other.
*/

%!  part_letter(+Part, -Letter:atom) is det.
%
%   The name of one of the model's parts, which is also a Prolog variable's.

part_letter(Part, Letter) :-
    (   Part == outside
    ->  Letter = 'Other'
    ;   Number is Part - 1,
        format(atom(Letter), "~W", ['$VAR'(Number), [numbervars(true)]])
    ).

%!  data_text(+Bindings:list, +Term, -Text:string) is det.
%
%   Text reads back as Term under any operators. Bindings names its variables.

data_text(Bindings, Term, Text) :-
    Options = [quoted(true), ignore_ops(true), spacing(next_argument), variable_names(Bindings)],
    format(string(Text), "~W", [Term, Options]).

% Names pairs parts with what a scene calls them. Any other part goes by its letter.
link_text(Names, Link, Text) :-
    Link = _-Parts,
    findall(Part-(Letter = _), ( member(Part, Parts), part_letter(Part, Letter) ), Letters),
    link_fact(shown_part(Names, Letters), Link, Fact),
    pairs_keys_values(Letters, _, Bindings),
    data_text(Bindings, Fact, Text).

shown_part(Names, Letters, Part, Shown) :-
    (   memberchk(Part-Name, Names)
    ->  Shown = Name
    ;   memberchk(Part-(_ = Shown), Letters)
    ).

links_text(Names, Links, Text) :-
    maplist(link_text(Names), Links, Texts),
    joined(Texts, " and ", Text).

joined(Texts, Separator, Text) :-
    atomic_list_concat(Texts, Separator, Atom),
    atom_string(Atom, Text).

% A group is a list of alternatives, and each of those a list of links.
claim_text(Status, Group, Text) :-
    maplist(links_text([]), Group, Texts),
    joined(Texts, "; ", Listed),
    (   Group = [_]
    ->  status(Status, Words, _)
    ;   status(Status, _, Words)
    ),
    string_concat(Words, Listed, Text).

status(plain,      "",          "").
status(must,       "must ",     "must have at least one of: ").
status('must-not', "must not ", "must lack at least one of: ").

singleton(Link, [Link]).

claim(_, model(Required, Musts, _), plain, [[Link]]) :-
    findall(Count-Parts-Shape, ( member(Shape-Parts, Required), length(Parts, Count) ), Keyed),
    sort(Keyed, ByParts),
    member(_-Parts-Shape, ByParts),
    Link = Shape-Parts,
    \+ memberchk([Link], Musts).
claim(_, model(_, Musts, _), must, Group) :-
    member(Links, Musts),
    maplist(singleton, Links, Group).
claim(Style, Model, 'must-not', Group) :-
    model_description(Style, Model, description(_, Bans)),
    sort(Bans, Sorted),
    member(Group, Sorted).

%!  model_links(+Options, +Model, -Links:list) is det.
%
%   A `link(Status, Text, Alternatives)` for each plain link, must and must-not of Model. Each
%   alternative is a list of `fact(Name, Letters, Values, Symmetric)`, ready to be drawn.

model_links(Options, Model, Links) :-
    option(style(Style), Options),
    option(background(Background), Options),
    findall(link(Status, Text, Alternatives),
            ( claim(Style, Model, Status, Group),
              claim_text(Status, Group, Text),
              maplist(maplist(drawn_fact(Background)), Group, Alternatives)
            ),
            Links).

drawn_fact(Background, Link, fact(Name, Letters, Values, Symmetric)) :-
    Link = shape(Name, Slots)-Parts,
    maplist(part_letter, Parts, Letters),
    findall(Text, ( member(value(Value), Slots), format(string(Text), "~w", [Value]) ), Values),
    (   mirror(Background, Link, _)
    ->  Symmetric = true
    ;   Symmetric = false
    ).

%!  model_lines(+Options, +Model, -Lines:list(string)) is det.
%
%   Model for people to read, one link a line.

model_lines(Options, Model, Lines) :-
    model_links(Options, Model, Links),
    (   Model == none
    ->  Lines = ["nothing, until the first positive"]
    ;   Links == []
    ->  Lines = ["any scene"]
    ;   maplist(arg(2), Links, Lines)
    ).

%!  step_text(+Options, +Example, +Model0, +Step, -Text) is det.
%
%   Text is `text(Match, Differences, Rules, Model, Whole)`: the match as `Letter-Name` pairs, three
%   lists of lines, and all of it as one string. Model is empty if the step changed nothing.

step_text(Options, example(Label, Id, Scene), Model0, step(Mapping, Differences, Changes, Model),
          text(Match, Noticed, Rules, Lines, Whole)) :-
    match_pairs(Scene, Mapping, Match),
    maplist(difference_text, Differences, Noticed),
    maplist(rule_text, Changes, Rules),
    (   Model == Model0
    ->  Lines = []
    ;   model_lines(Options, Model, Lines)
    ),
    match_text(Match, Matched),
    (   Model == none
    ->  Sections = [model-["kept until the first positive"]]
    ;   Sections = [match-[Matched], difference-Noticed, rule-Rules, model-Shown],
        ( Lines == [] -> Shown = ["unchanged"] ; Shown = Lines )
    ),
    format(string(Title), "~w (~w)", [Id, Label]),
    maplist(section_lines, Sections, Nested),
    append(Nested, Body),
    joined([Title|Body], "\n", Whole).

section_lines(Heading-Texts, Lines) :-
    (   Texts = [First|Rest]
    ->  maplist(headed(''), Rest, More),
        headed(Heading, First, Line),
        Lines = [Line|More]
    ;   Lines = []
    ).

headed(Heading, Text, Line) :-
    format(string(Line), "  ~w~t~14|~w", [Heading, Text]).

match_pairs(Scene, Mapping, Match) :-
    findall(Letter-Name,
            ( member(Part-Image, Mapping),
              part_letter(Part, Letter),
              part_name(Scene, Image, Name)
            ),
            Match).

match_text(Match, Text) :-
    findall(Pair, ( member(Letter-Name, Match), format(string(Pair), "~w = ~q", [Letter, Name]) ),
            Pairs),
    (   Pairs == []
    ->  Text = "no parts"
    ;   joined(Pairs, ", ", Text)
    ).

difference_text(missing(Link), Text) :-
    worded("missing ~w", [], [[Link]], Text).
difference_text(changed(Link, Found), Text) :-
    worded("~w in place of ~w", [], [[Found], [Link]], Text).
difference_text(extra(Extra), Text) :-
    worded("extra ~w", [], [Extra], Text).

worded(Format, Names, Conjunctions, Text) :-
    maplist(links_text(Names), Conjunctions, Texts),
    format(string(Text), Format, Texts).

rule_text(Rule-Change, Text) :-
    change_text(Change, What),
    format(string(Text), "~w: ~w", [Rule, What]).

change_text(start, "the first positive is the model").
change_text(rebuild, "the guesses so far have led astray, so the model is built again").
change_text(replace(Link, Links), Text) :-
    (   Links == []
    ->  worded("~w is not needed", [], [[Link]], Text)
    ;   worded("~w becomes ~w", [], [[Link], Links], Text)
    ).
change_text(release(Link), Text) :-
    worded("~w is no must after all", [], [[Link]], Text).
change_text(restore(Link), Text) :-
    worded("~w is needed after all", [], [[Link]], Text).
change_text(require(Links), Text) :-
    maplist(singleton, Links, Group),
    claim_text(must, Group, Text).
change_text(forbid(Ban), Text) :-
    claim_text('must-not', Ban, Text).
change_text(allow(Ban), Text) :-
    claim_text('must-not', Ban, Claim),
    string_concat("withdraw ", Claim, Text).

%!  verdict(+Options, +Model, +Scene, -Verdict) is det.
%
%   Verdict is `verdict(Label, Match, Reasons)`. Match, a list of `Letter-Name`, is the mapping of a
%   positive or the nearest miss of a negative. Reasons says, in the scene's names, why it misses.

verdict(Options, Model, Scene, verdict(Label, Match, Reasons)) :-
    option(style(Style), Options),
    (   model_description(Style, Model, Description)
    ->  compare_scene(Options, Description, Scene, Mapping, Differences),
        match_pairs(Scene, Mapping, Match),
        findall(Reason, reason(Description, Scene, Mapping, Differences, Reason), Reasons)
    ;   Match = [],
        Reasons = ["there has been no positive to learn from"]
    ),
    (   Reasons == []
    ->  Label = pos
    ;   Label = neg
    ).

reason(description(Required, _), _, Mapping, _, Text) :-
    links_parts(Required, Parts),
    member(Part, Parts),
    \+ memberchk(Part-_, Mapping),
    part_letter(Part, Letter),
    format(string(Text), "no part is left for ~w", [Letter]).
reason(_, Scene, Mapping0, Differences, Text) :-
    member(Difference, Differences),
    offender(Difference, Scene, Mapping0, Mapping),
    findall(Part-Name, ( member(Part-Image, Mapping), part_name(Scene, Image, Name) ), Names),
    reason_format(Difference, Format, Conjunctions),
    worded(Format, Names, Conjunctions, Text).

reason_format(missing(Link), "~w is missing", [[Link]]).
reason_format(changed(Link, Found), "~w is needed, but it has ~w", [[Link], [Found]]).
reason_format(extra(Extra), "~w is forbidden", [Extra]).

% Maps `outside` to the part that breaks a ban.
offender(Difference, Scene, Mapping0, Mapping) :-
    (   Difference = extra(Extra),
        Extended = [outside-Other|Mapping0],
        maplist(mapped_link(Extended), Extra, Links),
        maplist(link_holds(Scene), Links),
        \+ memberchk(_-Other, Mapping0),
        nonvar(Other)
    ->  Mapping = Extended
    ;   Mapping = Mapping0
    ).

%!  verdict_text(+Verdict, -Text:string) is det.
%
%   Verdict on one line.

verdict_text(verdict(Label, Match, Reasons), Text) :-
    match_text(Match, Matched),
    (   Label == pos
    ->  format(string(Text), "matches with ~w", [Matched])
    ;   joined(Reasons, "; ", Why),
        format(string(Text), "~w (nearest miss: ~w)", [Why, Matched])
    ).
