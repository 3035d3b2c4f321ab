% Pins in chess: a piece alone shields its king from an enemy that moves along the line.
% between(Middle, Attacker, Target) has three parts, and a queen has two parents.
kind_of(rook, straight_mover).
kind_of(queen, straight_mover).
kind_of(queen, diagonal_mover).
kind_of(bishop, diagonal_mover).
kind_of(straight_mover, line_piece).
kind_of(diagonal_mover, line_piece).
kind_of(line_piece, piece).
kind_of(knight, piece).
kind_of(pawn, piece).
kind_of(king, piece).
symmetric(allies).

pos(rook_pins_knight, [is_a(r, rook), is_a(n, knight), is_a(k, king),
                       aims_at(r, k), between(n, r, k), allies(n, k)]).
pos(queen_pins_pawn, [is_a(q, queen), is_a(p, pawn), is_a(k, king), is_a(far, pawn),
                      aims_at(q, k), between(p, q, k), allies(k, p), allies(far, q)]).
neg(own_piece_in_the_way, [is_a(r, rook), is_a(n, knight), is_a(k, king),
                           aims_at(r, k), between(n, r, k)]).
neg(two_shields, [is_a(r, rook), is_a(n, knight), is_a(p, pawn), is_a(k, king), aims_at(r, k),
                  between(n, r, k), between(p, r, k), allies(n, k)]).
neg(queen_behind, [is_a(r, rook), is_a(n, knight), is_a(q, queen),
                   aims_at(r, q), between(n, r, q), allies(n, q)]).
pos(bishop_pins_rook, [is_a(b, bishop), is_a(r, rook), is_a(k, king),
                       aims_at(b, k), between(r, b, k), allies(r, k)]).

scene(bishop_pins_queen, [is_a(b, bishop), is_a(q, queen), is_a(k, king),
                          aims_at(b, k), between(q, b, k), allies(q, k)]).
scene(wall_of_pawns, [is_a(q, queen), is_a(p1, pawn), is_a(p2, pawn), is_a(k, king), aims_at(q, k),
                      between(p1, q, k), between(p2, q, k), allies(p1, k), allies(p2, k)]).
