name: Spring
imports: [org.springframework, org.thymeleaf, java.util]
templates: {folders: [templates, views, jsp]}
rows:
  - {call: ["*.ModelAndView", "*.setViewName", "*.Rendering.view", "*.*TemplateEngine.process"], names: {kind: template}}
  - {call: ["*.MessageSource.getMessage"], names: {kind: message, fallback: {position: 3}}}
  - {call: ["*.MessageSourceAccessor.getMessage", "ResourceBundle.*.getString"], names: {kind: message}}
  - {call: ["*.BindingResult.reject", "*.Errors.reject"], names: {kind: message, fallback: {position: 1}}}
  - call: ["*.BindingResult.rejectValue", "*.Errors.rejectValue"]
    names: {kind: message, position: 1, fallback: {position: 2}}
provides:
  - {kind: template, uses: [error, error.html, "error/{}", index, index.html]}
  - kind: message
    declares: ["jakarta.validation.{}", "javax.validation.{}", "org.hibernate.validator.{}"]
    # Data binding and Bean Validation derive these codes from a field's failure.
    uses: ["typeMismatch{}", "required{}", "methodInvocation{}", "problemDetail.{}", "NotNull{}", "NotEmpty{}",
      "NotBlank{}", "Size.{}", "Min.{}", "Max.{}", "Pattern.{}", "Email.{}", "AbstractUserDetailsAuthenticationProvider.{}"]
