:- module(pylearn_arches_reading,
          [ read_scene_file/3,          % +File, -Statements, -Examples
            store_scene_file/4,         % +Module, +File, +Shown, -Statements
            check_facts/3,              % +Id, +Facts, +Place
            text_facts/3,               % +Id, +Text, -Facts
            text_term/2,                % +Text, -Term
            scene_views/3               % +Statements, +Texts, -Views
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(nb_set), [add_nb_set/3, empty_nb_set/1]).
:- use_module('../engine/reading', [file_text/2, syntax_fault/4]).
:- use_module('../kinds', [file_hierarchy/3, hierarchy_links/2]).
:- use_module(links, [background/2, bare_part/2, link_fact/3, symmetric_name/3]).
:- use_module(scene, [part_name/3, scene/3, scene_links/2]).

/** <module> Reading files of scenes

A file holds pos/2, neg/2, scene/2, kind_of/2 and symmetric/1 terms. It is read as data, one term
at a time, so that its size is not limited by Prolog's stacks.
*/

%!  read_scene_file(+File, -Statements:list, -Examples:list) is det.
%
%   Statements are the file's background, and Examples its pos/2, neg/2 and scene/2 terms.

read_scene_file(File, Statements, Examples) :-
    findall(Clause, scene_clause(File, File, Clause), Clauses),
    statements(File, Clauses, Statements),
    findall(Example, ( member(clause(Example, _), Clauses), example(Example, _, _, _) ), Examples).

%!  store_scene_file(+Module, +File, +Shown, -Statements:list) is det.
%
%   Adds a `scene_text(Id, Label, Text)` fact to Module for each scene in File, whose name in
%   messages is Shown.

store_scene_file(Module, File, Shown, Statements) :-
    dynamic(Module:scene_text/3),
    findall(Clause,
            ( scene_clause(File, Shown, Clause),
              \+ stored(Module, Clause)
            ),
            Clauses),
    statements(Shown, Clauses, Statements).

stored(Module, clause(Example, _)) :-
    example(Example, Label, Id, Facts),
    format(string(Name), "~w", [Id]),
    format(string(Text), "~W", [Facts, [quoted(true), ignore_ops(true)]]),
    assertz(Module:scene_text(Name, Label, Text)).

example(pos(Id, Facts), pos, Id, Facts).
example(neg(Id, Facts), neg, Id, Facts).
example(scene(Id, Facts), scene, Id, Facts).

statements(File, Clauses, Statements) :-
    file_hierarchy(File, Clauses, Hierarchy),
    hierarchy_links(Hierarchy, Kinds),
    findall(symmetric(Name),
            ( member(clause(symmetric(Relation), Line), Clauses),
              symmetric_name(Relation, file(File, Line, _, _), Name)
            ),
            Relations),
    append(Kinds, Relations, Statements).

scene_clause(File, Shown, clause(Term, Line)) :-
    empty_nb_set(Ids),
    catch(setup_call_cleanup(open(File, read, In, [encoding(utf8), bom(true)]),
                             stream_term(In, Term, Line),
                             close(In)),
          error(syntax_error(What), Place),
          ( file_text(File, Text),
            syntax_fault(Shown, Text, error(syntax_error(What), Place), Fault),
            throw(Fault)
          )),
    check_term(Term, Ids, file(Shown, Line, _, _)).

stream_term(In, Term, Line) :-
    repeat,
    data_options(Options),
    read_term(In, Term, [term_position(Start)|Options]),
    (   Term == end_of_file
    ->  !,
        fail
    ;   stream_position_data(line_count, Start, Line)
    ).

% A quasi quotation would run its parser. Collected instead, it leaves a variable, which is refused.
data_options([module(system), quasi_quotations(_), double_quotes(string)]).

check_term(Term, Ids, Place) :-
    (   var(Term)
    ->  throw(error(pylearn(input(scene_term(variable))), Place))
    ;   example(Term, _, Id, Facts)
    ->  check_facts(Id, Facts, Place),
        format(atom(Name), "~w", [Id]),
        (   add_nb_set(Name, Ids, true)
        ->  true
        ;   throw(error(pylearn(input(repeated_scene(Id))), Place))
        )
    ;   known_term(Term)
    ->  true
    ;   functor(Term, Name, Arity, _),
        throw(error(pylearn(input(scene_term(Name/Arity))), Place))
    ).

known_term(kind_of(_, _)).
known_term(symmetric(_)).
known_term((:- discontiguous(_))).
known_term((:- dynamic(_))).
known_term((:- encoding(_))).

%!  check_facts(+Id, +Facts, +Place) is det.
%
%   Raises an error with the context Place unless Facts is a list of ground facts.

check_facts(Id, Facts, Place) :-
    (   facts_fault(Id, Facts, Fault)
    ->  throw(error(pylearn(input(scene_facts(Id, Fault))), Place))
    ;   true
    ).

facts_fault(Id, _, unnamed) :-
    \+ ground(Id).
facts_fault(_, Facts, no_list) :-
    \+ is_list(Facts).
facts_fault(_, Facts, too_large(Count, Max)) :-
    Max = 100 000,                      % keeps the numbers in an index within the range of codes
    length(Facts, Count),
    Count > Max.
facts_fault(_, Facts, variable(Fact)) :-
    \+ ground(Facts),
    member(Fact, Facts),
    \+ ground(Fact).
facts_fault(_, Facts, no_fact(Fact)) :-
    member(Fact, Facts),
    \+ atom(Fact),
    \+ ( compound(Fact), arg(_, Fact, _), \+ is_list(Fact), \+ is_dict(Fact) ).

%!  text_facts(+Id, +Text, -Facts:list) is det.
%
%   Reads and checks the list of facts of the scene Id.

text_facts(Id, Text, Facts) :-
    (   text_term(Text, Facts)
    ->  check_facts(Id, Facts, _)
    ;   throw(error(pylearn(input(scene_facts(Id, unreadable))), _))
    ).

%!  text_term(+Text, -Term) is semidet.
%
%   Reads Text as data. Fails if it is no term.

text_term(Text, Term) :-
    data_options(Options),
    catch(term_string(Term, Text, Options), error(syntax_error(_), _), fail).

%!  scene_views(+Statements:list, +Texts:list, -Views:list) is det.
%
%   For each `Id-Text`, a `view(Facts, Parts, Closed)`: what it states, and all that follows.

scene_views(Statements, Texts, Views) :-
    background(Statements, Background),
    maplist(scene_view(Background), Texts, Views).

scene_view(Background, Id-Text, view(Facts, Parts, Closed)) :-
    text_facts(Id, Text, Facts),
    scene(Background, Facts, Scene),
    findall(Name, part_name(Scene, _, Name), Parts),
    scene_links(Scene, Links),
    findall(Fact,
            ( member(Link, Links),
              \+ bare_part(_, Link),
              link_fact(part_name(Scene), Link, Fact)
            ),
            Closed).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(scene_term(What)))) -->
    [ 'unexpected ~w. A file of scenes is data, and holds only pos(Id, Facts), neg(Id, Facts), \c
       scene(Id, Facts), kind_of(Child, Parent) and symmetric(Relation). \c
       Rules belong in a knowledge base (--kb).'-[What]
    ].
prolog:error_message(pylearn(input(repeated_scene(Id)))) -->
    [ 'there is already a scene called ~q. Give each scene its own name.'-[Id] ].
prolog:error_message(pylearn(input(scene_facts(Id, Fault)))) -->
    facts_message(Fault, Id).

facts_message(unnamed, _) -->
    [ 'this scene has a variable for a name. Start the name in lower case, or quote it.' ].
facts_message(no_list, Id) -->
    [ 'scene ~w needs a list of facts, such as [is_a(a, brick), on(a, b)].'-[Id] ].
facts_message(too_large(Count, Max), Id) -->
    [ 'scene ~w has ~D facts, and the limit is ~D. Split it up.'-[Id, Count, Max] ].
facts_message(unreadable, Id) -->
    [ 'the facts of scene ~w cannot be read. Write each one like on(a, b).'-[Id] ].
facts_message(variable(Fact), Id) -->
    { copy_term(Fact, Shown),
      term_variables(Shown, Variables),
      maplist(=('$VAR'('_')), Variables)
    },
    [ 'scene ~w has a variable in ~W. Start names in lower case, or quote them.'-
      [Id, Shown, [quoted(true), numbervars(true), max_depth(8), spacing(next_argument)]]
    ].
facts_message(no_fact(Fact), Id) -->
    [ 'in scene ~w, ~W is not a fact. Write one like on(a, b).'-
      [Id, Fact, [quoted(true), max_depth(8)]]
    ].
