:- module(pylearn_engine_loading,
          [ load_source/4,              % +KB, +Name, +Text, -Loaded
            free_modules/1              % +KB
          ]).
:- use_module(errors, [message_text/2]).
:- use_module(facts, [load_run_of_facts/2, trust_present_macros/0]).
:- use_module(privacy, [claim_module/3, claim_test_unit/3, forget_modules/1, private_clause/3,
                        private_module/3]).
:- use_module(reading, [file_text/2, open_text/3, syntax_fault/4]).
:- use_module(state, [clear_state/1, facts/3, merge_later_clauses/1,
                      restore_facts/2, save_settings/1]).
:- autoload(library(lists), [member/2]).
:- autoload(library(prolog_wrap), [wrap_predicate/4]).

/** <module> Loading a knowledge base, whole or not at all

Prolog loads a file once, into one module. To keep knowledge bases apart, each file that they load
goes in from a stream, under an identity of its own; its clauses still carry the real file and
line. A stream load can also be interrupted, which a file load cannot.

Prolog prints the errors that it meets in a file and goes on. Here the first one ends the load,
and what the load had done to the knowledge base is undone.
*/

:- dynamic
    source/4,                           % KB, File, Identity, module(Module) or plain
    source_text/3.                      % KB, File, Text: what to go back to if a reload fails
:- thread_local
    loading/1,                          % KB
    reading/2,                          % File, Text
    added/1,                            % Identity
    fault/1,                            % Error
    warned/1,                           % warning(File, Line, Text)
    saved/1.                            % the dynamic predicates before the first directive

%!  load_source(+KB, +Name, +Text, -Loaded) is det.
%
%   Load Text as the file Name, in place of an earlier load of that name. A predicate that several
%   loads define gets the clauses of all. Loaded is `loaded(Files, Modules, Warnings)`.

load_source(KB, Name, Text, loaded(Files, Modules, Warnings)) :-
    style_check(-discontiguous),
    merge_later_clauses(KB),
    forall(source(KB, Name, Old, _), unload(Old)),
    setup_call_catcher_cleanup(assertz(loading(KB)),
                               load_checked(KB, Name, Text, Warnings),
                               Outcome,
                               finish(Outcome, KB, Name)),
    retractall(source_text(KB, Name, _)),
    assertz(source_text(KB, Name, Text)),
    save_settings(KB),
    findall(File, kb_file(KB, File), Files),
    findall(Module, private_module(KB, _, Module), Modules).

load_checked(KB, Name, Text, Warnings) :-
    catch(load_private(KB, KB, Name, Text, []), pylearn_load_failed, true),
    (   fault(Error)
    ->  throw(Error)
    ;   findall(Warning, warned(Warning), Warnings)
    ).

finish(Outcome, KB, Name) :-
    (   memberchk(Outcome, [exit, !])
    ->  true
    ;   forall(added(Identity), unload(Identity)),
        forall(initialization_goal(KB, _, _, _), true),
        forall(saved(Predicates), restore_facts(KB, Predicates)),
        retractall(fault(_)),
        forall(source_text(KB, Name, Text), load_private(KB, KB, Name, Text, []))
    ),
    forall(member(State, [loading(_), added(_), fault(_), warned(_), saved(_)]),
           retractall(State)).

kb_file(KB, File) :-
    source(KB, Loaded, Identity, _),
    (   File = Loaded
    ;   source_file_property(Identity, includes(File, _))
    ).

load_private(KB, Into, File, Text, Options) :-
    format(atom(Identity), "~w#~w", [File, Into]),
    (   declared_module(File, Text, Name)
    ->  claim_module(KB, Name, Module),
        Kind = module(Module),
        Own = [module(Module)]
    ;   Kind = plain,
        Own = []
    ),
    retractall(source(_, _, Identity, _)),
    assertz(source(KB, File, Identity, Kind)),
    assertz(added(Identity)),
    findall(Option, ( member(Option, Own) ; member(Option, Options), Option \= if(_) ), Kept),
    setup_call_cleanup(( open_text(File, Text, In), asserta(reading(File, Text), Reading) ),
                       ( load_files(Into:Identity, [stream(In), register(false), silent(true)|Kept]),
                         forall(initialization_goal(KB, File, Goal, Place),
                                '$run_init_goal'(Goal, Place))
                       ),
                       ( erase(Reading), close(In) )).

%   Prolog files these goals under the file's name, and then looks for them under its identity.

initialization_goal(KB, File, Module:Goal, Place) :-
    private_module(KB, _, Module),
    retract(system:'$init_goal'(File, Module:Goal, Place)).

%   Reading moves source_location/2, by which the directive under way finds its next file.

declared_module(File, Text, Name) :-
    setup_call_cleanup(( '$push_input_context'(load_file), open_text(File, Text, In) ),
                       once(header(In, Name)),
                       ( close(In), '$pop_input_context' )),
    (   var(Name)
    ->  file_base_name(File, Base),
        file_name_extension(Name, _, Base)
    ;   true
    ).

header(In, Name) :-
    (   peek_string(In, 2, "#!")
    ->  skip(In, 0'\n)
    ;   true
    ),
    read_term(In, (:- Directive), [syntax_errors(quiet), quasi_quotations(_)]),
    nonvar(Directive),
    (   memberchk(Directive, [module(Name, _), module(Name, _, _)])
    ->  true
    ;   memberchk(Directive, [encoding(_), expects_dialect(_)]),
        header(In, Name)
    ).

%!  free_modules(+KB) is det.
%
%   Remove every clause of a knowledge base.

free_modules(KB) :-
    forall(source(KB, _, Identity, _), unload(Identity)),
    clear_state(KB),
    forall(initialization_goal(KB, _, _, _), true),
    retractall(source_text(KB, _, _)),
    forget_modules(KB).

unload(Identity) :-
    retractall(source(_, _, Identity, _)),
    retractall(system:'$included'(Identity, _, _, _)),
    '$unload_file'(Identity).


                 /*******************************
                 *            HOOKS             *
                 *******************************/

:- multifile user:file_search_path/2, user:prolog_load_file/2, user:message_hook/3.

user:file_search_path(Alias, Folder) :-
    current_prolog_flag(pylearn_kb, KB),
    own_search_path(KB, Alias, Folder).

own_search_path(KB, Alias, Folder) :-
    (   Hook = file_search_path(Alias, Folder)
    ;   Alias = library,
        Hook = library_directory(Folder)
    ),
    '$c_current_predicate'(_, KB:Hook),
    predicate_property(KB:Hook, implementation_module(KB)),
    call(KB:Hook).

user:prolog_load_file(Into:Spec, Options) :-
    private_module(KB, _, Into),
    \+ installed_library(KB, Spec),
    absolute_file_name(Spec, File, [file_type(source), access(read), file_errors(fail)]),
    \+ library_file(File),
    load_nested(KB, Into, File, Options).

%   A library is the knowledge base's own if it lies in a folder that the knowledge base named.

installed_library(KB, library(Name)) :-
    \+ ( own_search_path(KB, library, Spec),
         absolute_file_name(Spec, Folder, [file_type(directory), file_errors(fail)]),
         exists_source(Folder/Name)
       ).

library_file(File) :-
    (   current_prolog_flag(home, Folder)
    ;   user:file_search_path(library, Folder),
        atom(Folder),
        exists_source(Folder/pylearn)
    ),
    atom_concat(Folder, /, Prefix),
    sub_atom(File, 0, _, _, Prefix).

load_nested(KB, Into, File, Options) :-
    (   source(KB, File, _, module(Module))
    ->  '$import_from_loaded_module'(Module, Into, Options)
    ;   format(atom(Identity), "~w#~w", [File, Into]),
        source(KB, File, Identity, plain),
        (   reading(File, _)
        ;   memberchk(if(Condition), Options),
            Condition \== true
        )
    ->  true
    ;   file_text(File, Text),
        load_private(KB, Into, File, Text, Options)
    ).

%   Once loaded, as it is by library(clpfd), library(apply_macros) would rewrite maplist/3 and the
%   like in every knowledge base that comes later.

user:message_hook(load_file(done(_, _, _, apply_macros, _, _)), _, _) :-
    forall(member(Macro, [expand_apply(_, _), expand_apply(_, _, _, _)]),
           wrap_predicate(apply_macros:Macro, pylearn, Expand,
                          ( \+ pylearn_engine_loading:reading_private_module, Expand ))),
    fail.
user:message_hook(Message, Kind, _) :-
    loading(_),
    memberchk(Kind, [error, warning]),
    (   source_location(File, Line)
    ->  true
    ;   reading(File, _)
    ->  true
    ),
    note(Kind, Message, file(File, Line, _, _)).

:- public reading_private_module/0.

reading_private_module :-
    '$current_source_module'(Module),
    private_module(_, _, Module).

note(_, io_warning(Stream, Complaint), _) :-
    !,
    stream_property(Stream, file_name(File)),
    assertz(fault(error(pylearn(input(not_utf8(Complaint))), file(File, _, _, _)))).
note(warning, Message, file(File, Line, _, _)) :-
    message_text(Message, Text),
    assertz(warned(warning(File, Line, Text))).
note(error, Message, Place) :-
    placed_error(Message, Place, Error),
    assertz(fault(Error)).

placed_error(error(syntax_error(What), Where), file(Current, _, _, _), Error) :-
    (   subsumes_term(file(_, _, _, _), Where)
    ->  arg(1, Where, File)
    ;   What == end_of_file_in_block_comment,
        File = Current
    ),
    !,
    (   reading(File, Text)
    ->  true
    ;   file_text(File, Text)
    ),
    syntax_fault(File, Text, error(syntax_error(What), Where), Error).
placed_error(initialization_error(_, Error, File:Line), _, at(Error, file(File, Line, _, _))) :-
    !.
placed_error(error(Formal, Context), Place, at(error(Formal, Context), Place)) :-
    !.
placed_error(Message, Place, error(pylearn(input(refused(Text))), Place)) :-
    message_text(Message, Text).

expand(_, _, _) :-
    fault(_),
    throw(pylearn_load_failed).
expand((:- Directive), _, _) :-
    nonvar(Directive),
    \+ saved(_),
    loading(KB),
    findall(Identity, added(Identity), New),
    facts(KB, New, Facts),
    assertz(saved(Facts)),
    fail.
expand((:- encoding(Encoding)), _, []) :-
    (   Encoding == utf8
    ;   source_location(File, _),       % it has been decoded already
        reading(File, _)
    ),
    !.
expand((:- Header), Into, [(:- Header), (:- set_module(base(KB)))]) :-
    compound(Header),                   % which makes the module inherit from the real `user`
    compound_name_arity(Header, module, Arity),
    Arity > 1,
    source_location(File, _),
    reading(File, _),
    !,
    private_module(KB, _, Into).
expand((:- Begin), Context, _) :-
    compound(Begin),
    compound_name_arguments(Begin, begin_tests, [Unit|More]),
    atom(Unit),
    (   More = [Options]
    ->  true
    ;   Options = []
    ),
    claim_test_unit(Context, Unit, Options),
    fail.
expand((:- Directive), Module, (:- Eager)) :-
    compound(Directive),
    Directive =.. [autoload, Spec|Imports],
    private_module(KB, _, Module),
    \+ installed_library(KB, Spec),
    !,
    Eager =.. [use_module, Spec|Imports].
expand(Term, Module, Expanded) :-
    private_clause(Module, Term, Private),
    Private \== Term,
    (   system:term_expansion(Private, Further)
    ->  Expanded = Further
    ;   Expanded = Private
    ),
    !.
expand(Fact, Module, []) :-
    load_run_of_facts(Module, Fact).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(not_utf8(Complaint)))) -->
    [ 'not UTF-8 text (~w). Save it as UTF-8.'-[Complaint] ].
prolog:error_message(pylearn(input(refused(Text)))) -->
    [ '~w'-[Text] ].

:- multifile system:term_expansion/2.

system:term_expansion(Term, Expanded) :-
    '$current_source_module'(Module),
    private_module(_, _, Module),
    nonvar(Term),
    pylearn_engine_loading:expand(Term, Module, Expanded).

:- initialization(trust_present_macros).
