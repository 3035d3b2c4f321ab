:- module(pylearn_engine_reading,
          [ read_goal/4,                % +Module, +Text, -Goal, -Bindings
            bind_variables/3,           % +Values, +Bindings, -Free
            read_clauses/3,             % +File, -Clauses, +Options
            file_clauses/3,             % +File, +Options, -Clauses
            open_text/3,                % +Name, +Text, -Stream
            file_text/2,                % +File, -Text
            syntax_fault/4              % +Name, +Text, +Error, -Fault
          ]).
:- use_module(privacy, [private_goal/3]).
:- autoload(library(apply), [maplist/4]).
:- autoload(library(lists), [last/2, member/2, nth1/3, selectchk/3]).

/** <module> Reading goals and data files

Nothing here runs what it reads. A syntax error is raised as
`error(pylearn(syntax(What, Hint)), file(File, Line, Column, _))`, with columns counted from 1.
*/

%!  read_goal(+Module, +Text, -Goal, -Bindings:list) is det.
%
%   Read one goal, with or without `?-` and its full stop, under Module's operators. Bindings
%   holds `Name = Variable`. The modules that Goal names get their private names.

read_goal(Module, Text, Goal, Bindings) :-
    string_concat(Text, "\n.", Ended),
    catch(setup_call_cleanup(open_string(Ended, In),
                             read_only_term(In, Module, Term, Bindings),
                             close(In)),
          error(syntax_error(What), _),
          unreadable_goal(Text, What)),
    (   subsumes_term((?- _), Term)
    ->  Term = (?- Typed)
    ;   Typed = Term
    ),
    private_goal(Module, Typed, Private),
    (   sub_string(Text, _, _, _, "."),
        '$expand':replace_functions(Private, Functions, _, Module),
        Functions \== true
    ->  expand_goal(Module:Private, Goal)           % the goal uses dicts
    ;   Goal = Private
    ).

read_only_term(In, Module, Term, Bindings) :-
    read_term(In, Term, [module(Module), variable_names(Bindings)]),
    read_string(In, _, Rest),
    (   string_concat(Extra, "\n.", Rest),
        \+ catch(term_string(end_of_file, Extra), error(_, _), fail)
    ->  throw(error(syntax_error(text_after_the_full_stop), _))
    ;   true
    ).

unreadable_goal(Text, What) :-
    (   has_curly_quote(Text)
    ->  Hint = curly_quotes
    ;   Hint = goal
    ),
    throw(error(pylearn(syntax(What, Hint, Text)), _)).

%!  bind_variables(+Values:list, +Bindings:list, -Free:list) is det.
%
%   Give the variables of a goal their Values, `Name-Value` pairs. Free is the rest of Bindings.

bind_variables([], Free, Free).
bind_variables([Name-Value|Values], Bindings, Free) :-
    (   selectchk(Name = Variable, Bindings, Others)
    ->  Variable = Value,
        bind_variables(Values, Others, Free)
    ;   throw(error(pylearn(input(no_such_variable(Name))), _))
    ).

%!  read_clauses(+File, -Clauses:list, +Options) is det.
%
%   Clauses has a `clause(Term, Line)` for each term in File. Options:
%
%     - ops(+List)
%       Further operators, as `op(Priority, Type, Name)`.
%     - exact(+Boolean)
%       Read decimals as the rationals that they spell.
%     - text(+Text)
%       The file's content, if it has been read already.

read_clauses(File, Clauses, Options) :-
    (   memberchk(text(Text), Options)
    ->  true
    ;   file_text(File, Text)
    ),
    (   memberchk(ops(Operators), Options)
    ->  true
    ;   Operators = []
    ),
    operator_module(Operators, Module),
    (   memberchk(exact(true), Options)
    ->  string_concat(" ", Text, String),               % see open_text/3
        Numbers = exact(String)
    ;   Numbers = floats
    ),
    setup_call_cleanup(open_text(File, Text, In),
                       catch(read_terms(In, Module, Numbers, Clauses),
                             error(syntax_error(What), Place),
                             ( syntax_fault(File, Text, error(syntax_error(What), Place), Fault),
                               throw(Fault)
                             )),
                       close(In)).

%!  file_clauses(+File, +Options, -Clauses:list) is det.
%
%   read_clauses/3 with its result last, as Python calls it.

file_clauses(File, Options, Clauses) :-
    read_clauses(File, Clauses, Options).

operator_module(Operators, Module) :-
    format(atom(Module), "pylearn_syntax~q", [Operators]),
    set_module(Module:base(system)),
    forall(member(op(Priority, Type, Name), Operators), op(Priority, Type, Module:Name)).

read_terms(In, Module, Numbers, Clauses) :-
    (   Numbers == floats
    ->  More = []
    ;   More = [subterm_positions(Layout)]
    ),
    read_term(In, Read, [module(Module), term_position(Start), quasi_quotations(Quoted)|More]),
    (   Read == end_of_file
    ->  Clauses = []
    ;   stream_position_data(line_count, Start, Line),
        (   Quoted == []
        ->  true
        ;   throw(error(syntax_error(quasi_quotation_in_data), stream(In, Line, 0, _)))
        ),
        (   Numbers = exact(Text)
        ->  exact(Text, Read, Layout, Term)
        ;   Term = Read
        ),
        Clauses = [clause(Term, Line)|Rest],
        read_terms(In, Module, Numbers, Rest)
    ).

exact(Text, Read, Layout, Term) :-
    (   Layout = parentheses_term_position(_, _, Inner)
    ->  exact(Text, Read, Inner, Term)
    ;   float(Read),
        Layout = From-To,
        Length is To - From,
        sub_string(Text, From, Length, _, Decimal),
        decimal_rational(Decimal, Rational)
    ->  Term = Rational
    ;   Layout = term_position(_, _, _, _, Layouts)
    ->  compound_name_arguments(Read, Name, Arguments0),
        maplist(exact(Text), Arguments0, Layouts, Arguments),
        compound_name_arguments(Term, Name, Arguments)
    ;   Layout = list_position(_, _, Layouts, none)
    ->  maplist(exact(Text), Read, Layouts, Term)
    ;   Term = Read
    ).

decimal_rational(Decimal, Rational) :-
    split_string(Decimal, "eE", "", [Mantissa|Exponents]),
    (   Exponents = [Power]
    ->  number_string(Exponent, Power)
    ;   Exponent = 0
    ),
    abs(Exponent) < 10_000,
    split_string(Mantissa, ".", "", [Whole|Fractions]),
    atomics_to_string([Whole|Fractions], Digits),
    number_string(Integer, Digits),
    string_length(Digits, All),
    string_length(Whole, Before),
    Shift is Exponent - (All - Before),
    Rational is Integer * 10^max(Shift, 0) rdiv 10^max(-Shift, 0).

%!  file_text(+File, -Text:string) is det.
%
%   The content of a UTF-8 file, without its byte order mark.

file_text(File, Text) :-
    setup_call_cleanup(open(File, read, In, [encoding(utf8), bom(true)]),
                       read_string(In, _, Text),
                       close(In)).

%!  open_text(+Name, +Text, -Stream) is det.
%
%   Open Text as if it were the UTF-8 file Name. The wide character in front keeps the stream
%   from being Latin-1, which included files would inherit.

open_text(Name, Text, In) :-
    string_concat("\uFEFF", Text, Wide),
    open_string(Wide, In),
    get_char(In, _),
    set_stream(In, line_position(0)),
    set_stream(In, file_name(Name)).

%!  syntax_fault(+Name, +Text, +Error, -Fault) is det.
%
%   Fault is Prolog's syntax Error in Text with its place and a likely cause.

syntax_fault(Name, Text, error(syntax_error(What), Place),
             error(pylearn(syntax(What, Hint)), file(Name, Line, Column, _))) :-
    split_string(Text, "\n", "", Lines),
    (   compound(Place),
        arg(2, Place, Found),
        arg(3, Place, Offset),
        Found > 0
    ->  true
    ;   length(Lines, Found),
        Offset = 0
    ),
    (   cause(What, Lines, Found, Offset, Hint, Line, Column)
    ->  true
    ;   Hint = clause,
        Line = Found,
        Column is max(Offset, 0) + 1
    ).

cause(end_of_file_in_block_comment, Lines, _, _, comment, Line, Column) :-
    findall(N-Before, ( nth1(N, Lines, Text), sub_string(Text, Before, _, _, "/*") ), Openings),
    last(Openings, Line-Offset),
    Column is Offset + 1.
cause(_, Lines, Line, _, curly_quotes, Line, Column) :-
    nth1(Line, Lines, Text),
    sub_atom(Text, Before, 1, _, Character),
    has_curly_quote(Character),
    Column is Before + 1.
cause(What, Lines, Found, Offset, full_stop, Line, Column) :-
    memberchk(What, [operator_expected, end_of_file, end_of_clause_expected]),
    between(0, 50, Back),
    Line is Found - Back,
    nth1(Line, Lines, Text),
    split_string(Text, "%", "", [Code|_]),
    split_string(Code, "", " \t\r", [Bare]),
    Bare \== "",
    sub_string(Code, Indent, Length, _, Bare),
    (   Back =:= 0
    ->  ( Offset > Indent ; What == end_of_file )
    ;   true
    ),
    !,
    Column is Indent + Length + 1,
    ( Back > 0 ; Offset >= Column - 2 ; What == end_of_file ),
    \+ sub_string(Bare, _, 1, 0, ".").

has_curly_quote(Text) :-
    member(Quote, ["\u2018", "\u2019", "\u201C", "\u201D"]),
    sub_string(Text, _, _, _, Quote),
    !.

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(syntax(What, Hint))) -->
    [ 'syntax error: ' ], fault(What), hint(Hint).
prolog:error_message(pylearn(syntax(What, Hint, Text))) -->
    [ 'syntax error in the goal `~w`: '-[Text] ], fault(What), hint(Hint).
prolog:error_message(pylearn(input(no_such_variable(Name)))) -->
    [ 'the goal has no variable ~w to bind. Check its spelling.'-[Name] ].

fault(What) -->
    { What =.. [Name|_],
      split_string(Name, "_", "", Words),
      atomic_list_concat(Words, ' ', Text)
    },
    [ '~w. '-[Text] ].

hint(curly_quotes) --> [ 'Replace the curly quotes with straight ones, \' or ".' ].
hint(comment) --> [ 'Close it with */.' ].
hint(full_stop) --> [ 'Is a full stop or a comma missing here?' ].
hint(clause) --> [ 'Check the brackets, quotes, commas and full stop of this clause.' ].
hint(goal) --> [ 'Give one goal, such as parent(X, bob), and check its brackets and quotes.' ].
