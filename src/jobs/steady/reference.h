// One set of sites on which all cases can be compared, whatever their own points.
#pragma once

#include "jobs/steady/morph.h"
#include "jobs/steady/schema.h"
#include "jobs/steady/stencil.h"

namespace fieldcast::steady {

enum class Meshing : uint8_t {
  kFixed,     ///< all cases have the same points, which are the sites
  kMorphing,  ///< they share a mesh whose nodes move; the sites are its mean shape
  kFree,      ///< each has its own points; the sites cover them all
};
NLOHMANN_JSON_SERIALIZE_ENUM(Meshing,
                             {{Meshing::kFixed, "fixed"}, {Meshing::kMorphing, "morphing"}, {Meshing::kFree, "free"}})

/// How one case lies on the sites.
struct Placement {
  Tensor sites;  ///< [R, e] float64, where they are in this case
  Tensor shape;  ///< [R, channels]: how far each site has moved, or its distance from the walls that move, or nothing
  Stencil to_sites;       ///< from the case's points
  Walls walls;            ///< of free meshes
  double misfit = 0;      ///< how far its walls are from those of the moved sites
  bool fits = true;       ///< another mesh alone would explain that
  bool in_order = false;  ///< its points are the sites, in the order of the fit's files
  bool on_mesh = true;    ///< false if the fit's cases shared a mesh, and this one has another
};

struct Reference {
  Meshing meshing = Meshing::kFixed;
  Tensor unit;   ///< [R, axes] float64, in canonical order
  Tensor sites;  ///< [R, e], the same as places
  Tensor rows;   ///< [R]: each site's point in the fit's files, for a shared mesh
  Outline outline;
  Morph morph;
  Tensor covered;  ///< for free meshes, the sites that lay within every case

  /// Cases that are a morphing mesh in another order are put into the order of the first.
  static Reference fit(std::vector<Specimen>& specimens, const Space& space, const Random& random);

  /// For a case's places [N, e], in any order. Those `of_the_fit` are known to be in the order of a morphing mesh.
  [[nodiscard]] Placement place(const Tensor& places, bool of_the_fit = false) const;
  /// In spacings: how far a case's points lie from the sites, or the sites from its points.
  [[nodiscard]] double widest_gap(const Tensor& places, const Placement& placement) const;
};

}  // namespace fieldcast::steady
