:- module(pylearn_engine_errors,
          [ error_report/3,             % +KB, +Exception, -Report
            message_text/2              % +Message, -Text
          ]).
:- use_module(privacy, [private_module/3, public_term/2]).
:- autoload(library(lists), [member/2]).

/** <module> Exceptions, sorted and worded for Python */

%!  error_report(+KB, +Exception, -Report) is det.
%
%   Report is `report(Kind, Text, [File, Line, Column], Term, Known)`. The parts of the place that
%   are not known stay unbound. For an unknown predicate, Known lists those it may be meant for.
%   `at(Exception, Place)` gives an exception a place.

error_report(KB, Exception, report(Kind, Text, [File, Line, Column], Term, Known)) :-
    placed(Exception, Error, Place),
    ignore(Place = file(File, Line, Column, _)),
    (   acyclic_term(Error)
    ->  public_term(Error, Public)
    ;   Public = cyclic_term
    ),
    once(describe(Public, Kind, Text, Term)),
    (   Kind == unknown
    ->  findall(Name, known_predicate(KB, Term, Name), Known)
    ;   Known = []
    ).

placed(Exception, Error, Place) :-
    (   subsumes_term(at(_, file(_, _, _, _)), Exception)
    ->  Exception = at(Inner, Outer),
        placed(Inner, Error, Place),
        ignore(Place = Outer)
    ;   subsumes_term(error(_, file(_, _, _, _)), Exception)
    ->  Exception = error(Formal, Place),
        Error = error(Formal, _)
    ;   subsumes_term(halt(_, _), Exception)
    ->  Exception = halt(Goal, Place),
        Error = error(pylearn(halted(Goal)), _)
    ;   Error = Exception
    ).

describe(Error, Kind, Text, Term) :-
    subsumes_term(error(_, _), Error),
    Error = error(Formal, Context),
    nonvar(Formal),
    describe_error(Formal, Context, Kind, Text, Term).
describe(time_limit_exceeded, time, "a time limit that the goal set ran out.", time_limit_exceeded).
describe(Ball, prolog, Text, Ball) :-
    format(string(Text), "the goal threw ~W, and nothing caught it.",
           [Ball, [quoted(true), max_depth(12)]]).

describe_error(pylearn(Fault), _, Kind, Text, error(pylearn(Fault), _)) :-
    (   functor(Fault, Kind, _),
        memberchk(Kind, [input, no_solution, limit, syntax, halted])
    ->  true
    ;   Kind = prolog
    ),
    message_text(error(pylearn(Fault), _), Text).
describe_error(resource_error(Resource), Context, stack, Text, error(resource_error(Resource), _)) :-
    is_dict(Context),
    (   member(Key, [cycle, non_terminating, stack]),
        get_dict(Key, Context, Frames),
        member(frame(_, Goal, _), Frames),
        Goal \= system:_,
        Goal \= pylearn_engine_requests:_,
        Goal \= pylearn_engine_worker:_
    ->  strip_module(Goal, _, Plain),
        functor(Plain, Name, Arity),
        format(string(Where), " in ~q", [Name/Arity])
    ;   Where = ""
    ),
    format(string(Text),
           "Prolog ran out of stack~w, so the answer is not known. Look for a recursion that does \c
            not end, table it, or raise the flag stack_limit.", [Where]).
describe_error(resource_error(Resource), _, limit, Text, error(resource_error(Resource), _)) :-
    format(string(Text), "Prolog ran out of ~w, so the answer is not known. \c
                          Make the input smaller or less deeply nested.", [Resource]).
describe_error(existence_error(procedure, Predicate), _, unknown, Text,
               error(existence_error(procedure, Predicate), _)) :-
    format(string(Text), "unknown predicate ~q.", [Predicate]).
describe_error(existence_error(source_sink, Spec), _, prolog, Text,
               error(existence_error(source_sink, Spec), _)) :-
    format(string(Text), "cannot find the file ~q. Check its name and folder.", [Spec]).
describe_error(Formal, Context, prolog, Text, error(Formal, Plain)) :-
    (   member(Internal, [prolog_stack(_), pylearn_engine_requests:_]),
        subsumes_term(context(Internal, _), Context)
    ->  true
    ;   Plain = Context
    ),
    message_text(error(Formal, Plain), Text).

known_predicate(KB, error(existence_error(_, Unknown), _), Text) :-
    (   private_module(KB, _, Module),
        current_predicate(Module:Name/Arity),
        \+ sub_atom(Name, 0, _, _, $),
        functor(Head, Name, Arity),
        (   current_predicate(Name, KB:Head)
        ->  Predicate = Name/Arity
        ;   public_term(Module:Name/Arity, Predicate)
        )
    ;   strip_module(Unknown, _, Wanted/_),
        (   current_predicate(system:Name/Arity)
        ;   '$in_library'(Name, Arity, _)
        ),
        (   Name == Wanted
        ->  true
        ;   atom_length(Wanted, Length),
            Length > 4,
            dwim_match(Wanted, Name)
        ),
        Predicate = Name/Arity
    ),
    format(atom(Text), "~q", [Predicate]).

%!  message_text(+Message, -Text:string) is det.
%
%   Prolog's own words for a message, with public names.

message_text(Message, Text) :-
    public_term(Message, Public),
    '$messages':translate_message(Public, Lines, []),
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    split_string(Printed, "", "\n ", [Text]).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(halted(Goal))) -->
    [ 'the knowledge base called ~q, which ended the goal before its answer was known. '-[Goal],
      'Remove the call, or move it under initialization(main, main).'
    ].
