% Alcohols: a hydroxyl group on a carbon that has no double bond. Hydrogens on carbon are left out.
symmetric(bond).
symmetric(double_bond).

neg(dimethyl_ether, [is_a(c1, carbon), is_a(o, oxygen), is_a(c2, carbon),
                     bond(c1, o), bond(o, c2)]).
pos(ethanol, [is_a(c1, carbon), is_a(c2, carbon), is_a(o, oxygen), is_a(h, hydrogen),
              bond(c1, c2), bond(c2, o), bond(o, h)]).
pos(methanol, [is_a(c, carbon), is_a(o, oxygen), is_a(h, hydrogen), bond(c, o), bond(o, h)]).
neg(methanethiol, [is_a(c, carbon), is_a(s, sulfur), is_a(h, hydrogen), bond(c, s), bond(s, h)]).
neg(water, [is_a(h1, hydrogen), is_a(o, oxygen), is_a(h2, hydrogen), bond(h1, o), bond(o, h2)]).
neg(formic_acid, [is_a(c, carbon), is_a(o1, oxygen), is_a(o2, oxygen), is_a(h, hydrogen),
                  double_bond(c, o1), bond(c, o2), bond(o2, h)]).
pos(chloroethanol, [is_a(cl, chlorine), is_a(c1, carbon), is_a(c2, carbon), is_a(o, oxygen),
                    is_a(h, hydrogen), bond(cl, c1), bond(c1, c2), bond(c2, o), bond(o, h)]).

% Its hydroxyl group makes it an alcohol, though it is an acid too.
scene(glycolic_acid, [is_a(c1, carbon), is_a(c2, carbon), is_a(o1, oxygen), is_a(o2, oxygen),
                      is_a(o3, oxygen), is_a(h1, hydrogen), is_a(h2, hydrogen),
                      bond(c1, c2), bond(c1, o1), bond(o1, h1),
                      double_bond(c2, o2), bond(c2, o3), bond(o3, h2)]).
scene(acetic_acid, [is_a(c1, carbon), is_a(c2, carbon), is_a(o1, oxygen), is_a(o2, oxygen),
                    is_a(h, hydrogen), bond(c1, c2), double_bond(c2, o1),
                    bond(c2, o2), bond(o2, h)]).
