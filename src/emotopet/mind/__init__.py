"""One pet: needs, appraisal, emotions, the reflex and behaviours."""
