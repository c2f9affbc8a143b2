// The server never sees the fragment of an alert's link, but a redirect keeps the form's.
document.querySelector("form").action += location.hash;
